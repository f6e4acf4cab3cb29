package table

import (
	"cmp"
	"encoding"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// jsonFields lists the path and kind of each value that a type is stored as.
func jsonFields(path string, of reflect.Type) (fields []string) {
	if reflect.PointerTo(of).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return []string{path + " string"}
	}
	switch of.Kind() {
	case reflect.Pointer:
		return jsonFields(path, of.Elem())
	case reflect.Slice, reflect.Array:
		return jsonFields(path+"[]", of.Elem())
	case reflect.Map:
		return jsonFields(path+"{}", of.Elem())
	case reflect.Struct:
		for field := range of.Fields() {
			switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
			case field.Anonymous && name == "":
				fields = append(fields, jsonFields(path, field.Type)...)
			case field.IsExported() && name != "-":
				fields = append(fields, jsonFields(path+"."+cmp.Or(name, field.Name), field.Type)...)
			}
		}
		return fields
	default:
		return []string{path + " " + of.Kind().String()}
	}
}

// A renamed field would read as empty from an older database, with no error to show for it.
func TestNoStoredFieldIsRenamedOrDropped(t *testing.T) {
	const list = "testdata/stored-fields.txt"
	text, err := os.ReadFile(list)
	must(t, err)
	released := strings.Split(strings.TrimSpace(string(text)), "\n")
	now := slices.Concat(jsonFields("state", reflect.TypeFor[storedState]()), jsonFields("players", reflect.TypeFor[[]seating.Seat]()))
	for _, field := range released {
		if !slices.Contains(now, field) {
			t.Errorf("older databases have %q, which is no longer read", field)
		}
	}
	for _, field := range now {
		if !slices.Contains(released, field) {
			t.Errorf("add this line to %s:\n%s", list, field)
		}
	}
}

func TestAGameOpensEvenIfItsReaderStateDoesNot(t *testing.T) {
	stored, err := decodeState(`{"names": {"light": "Ada"}, "reader": {"holes": "g", "held": [["juggle"]]}}`)
	if err != nil || stored.seating.Names["light"] != "Ada" || stored.reader.Holes != "" {
		t.Errorf("it gave %+v, %v", stored, err)
	}
}

func TestTheNameThatTheFirstReleaseStoredForTheCoachIsNotTakenForAPersons(t *testing.T) {
	stored, err := decodeState(`{"names": {"sun": "Coach", "moon": "Coach Moon", "star": "Coach Carter"}, "coached": {"moon": "gentle", "star": "gentle"}}`)
	if want := map[string]string{"sun": "Coach", "star": "Coach Carter"}; err != nil || !reflect.DeepEqual(stored.seating.Names, want) {
		t.Errorf("the names are %v: %v", stored.seating.Names, err)
	}
}

func TestACorrectionThatTheFirstReleaseWordedStillShows(t *testing.T) {
	stored, err := decodeState(`{"undoAskedBy": "north", "amending": {"roll": {"number": 3, "faces": [1, 3]}, "note": "The throw of 1 and 2 is corrected to 1 and 3."}}`)
	if must(t, err); stored.consent.AskedBy != "north" || stored.consent.Amending.Sentence() != "The throw of 1 and 2 is corrected to 1 and 3." {
		t.Errorf("it gave %+v", stored.consent)
	}
}
