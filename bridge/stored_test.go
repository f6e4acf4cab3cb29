package bridge

import (
	"cmp"
	"encoding"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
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
	now := slices.Concat(jsonFields("state", reflect.TypeFor[stored]()), jsonFields("players", reflect.TypeFor[[]Seat]()))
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
