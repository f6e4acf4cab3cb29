package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// testModule is one of the modules in testdata, with the first of each pair of texts replaced by the second.
func testModule(t *testing.T, name string, edits ...string) (folder string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".txtar"))
	noError(t, err)
	text := string(data)
	for ; len(edits) > 0; edits = edits[2:] {
		if !strings.Contains(text, edits[0]) {
			t.Fatalf("%s lacks %q", name, edits[0])
		}
		text = strings.ReplaceAll(text, edits[0], edits[1])
	}
	files, err := txtar.FS(txtar.Parse([]byte(text)))
	noError(t, err)
	folder = t.TempDir()
	noError(t, os.CopyFS(folder, files))
	return folder
}

// release records the API of the module that has no aliases, and returns the file.
func release(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "released.txtar")
	noError(t, os.WriteFile(file, nil, 0o600))
	noError(t, run(options{module: testModule(t, "direct"), released: file, renew: true}, t.Output()))
	return file
}

func check(o options) (report string, err error) {
	var out strings.Builder
	err = run(o, &out)
	return out.String(), err
}

var layouts = []string{"direct", "aliased"}

func TestMovingTypesBehindAliasesChangesNothing(t *testing.T) {
	released := release(t)
	for _, layout := range layouts {
		if report, err := check(options{module: testModule(t, layout), released: released, additions: true}); report != "" || err != nil {
			t.Errorf("%s gave %v:\n%s", layout, err, report)
		}
	}
}

func TestIncompatibleChangesFailAlsoBehindAnAlias(t *testing.T) {
	released := release(t)
	for name, c := range map[string]struct{ from, to, want string }{
		"removed package":       {"-- extra/", "-- internal/extra/", "extra: removed"},
		"removed function":      {"func Open(", "func open(", "Open: removed"},
		"removed type":          {"type Unused ", "type unused ", "Unused: removed"},
		"removed field":         {"Name string", "", "Seat.Name: removed"},
		"removed method":        {") Taken()", ") taken()", "Seat.Taken: removed"},
		"changed field":         {"Name string", "Name []byte", "Seat.Name: changed"},
		"changed method":        {"Rename(string)", "Rename(string, bool)", "Rename: changed"},
		"changed function":      {"...string", "[]string", "Open: changed"},
		"changed receiver":      {"(Seat) Taken", "(*Seat) Taken", "Seat.Taken: removed"},
		"changed constant":      {"1.0 / 3", "1.0 / 4", "Third: value changed"},
		"no longer embedded":    {"\trules.Position", "\tPosition rules.Position", "View.Turn: removed"},
		"no longer comparable":  {"token int", "token []int", "Seat: old is comparable"},
		"wider interface":       {"Hear(Seat)", "Hear(Seat)\nStop()", "Listener.Stop: added"},
		"field of hidden type":  {"Depth int", "", "Depth: removed"},
		"field of another type": {"Turn int", "Turn string", "Position.Turn: changed"},
		"field behind a copy":   {"ID string", "", "Table.ID: removed"},
	} {
		for _, layout := range layouts {
			t.Run(name+"/"+layout, func(t *testing.T) {
				t.Parallel()
				report, err := check(options{module: testModule(t, layout, c.from, c.to), released: released})
				if !errors.Is(err, errIncompatible) || !strings.Contains(report, c.want) {
					t.Errorf("want %q, and it gave %v:\n%s", c.want, err, report)
				}
			})
		}
	}
}

func TestAdditionsPassAndAreListedOnRequest(t *testing.T) {
	o := options{released: release(t), module: testModule(t, "aliased", "ID string", "ID string\nSecret int", "func (Seat) Taken", "func (Seat) Free() {}\nfunc (Seat) Taken")}
	if report, err := check(o); report != "" || err != nil {
		t.Errorf("it gave %v:\n%s", err, report)
	}
	o.additions = true
	if report, err := check(o); strings.Count(report, "\n") != 2 || !strings.Contains(report, "Seat.Free: added") || !strings.Contains(report, "Table.Secret: added") || err != nil {
		t.Errorf("with additions it gave %v:\n%s", err, report)
	}
}

func TestRenewingRecordsAdditionsAndRefusesABreak(t *testing.T) {
	released := release(t)
	noError(t, run(options{module: testModule(t, "aliased", "ID string", "ID string\nMoves int"), released: released, renew: true}, t.Output()))
	without := testModule(t, "aliased")
	for _, renew := range []bool{true, false} {
		if report, err := check(options{module: without, released: released, renew: renew}); !errors.Is(err, errIncompatible) || !strings.Contains(report, "Table.Moves: removed") {
			t.Errorf("with renew %v it gave %v:\n%s", renew, err, report)
		}
	}
}

func TestWhatCannotBeComparedIsAnError(t *testing.T) {
	released := release(t)
	if _, err := check(options{module: testModule(t, "direct", "func Open(", "func Open[T any]("), released: released}); err == nil || !strings.Contains(err.Error(), "Open is generic") {
		t.Errorf("a generic function gave %v", err)
	}
	noError(t, os.WriteFile(released, nil, 0o600))
	if _, err := check(options{module: testModule(t, "direct"), released: released}); err == nil || !strings.Contains(err.Error(), "holds no package") {
		t.Errorf("an empty record gave %v", err)
	}
}
