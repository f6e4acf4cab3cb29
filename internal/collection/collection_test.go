package collection_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/collection"
	"github.com/pegwarden/pegwarden/internal/keyvalue"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

var noon = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

// phone is a database that can run out of room, or stop for good.
type phone struct {
	keyvalue.Memory
	keeper *collection.Keeper
	// refuse, if it is set, says whether a write fails.
	refuse func(keyvalue.Batch) error
}

func (p *phone) Write(batch keyvalue.Batch) error {
	if p.refuse != nil {
		if err := p.refuse(batch); err != nil {
			return err
		}
	}
	return p.Memory.Write(batch)
}

// newPhone returns one whose collection has so many rows, of which one is empty.
func newPhone(t *testing.T, name string, rows int) *phone {
	p := new(phone)
	p.keeper = collection.NewKeeper(p)
	batch := keyvalue.Batch{Rows: []keyvalue.Row{{Key: "~ empty", Value: []byte{}}}}
	for i := range rows - 1 {
		batch.Rows = append(batch.Rows, keyvalue.Row{Key: fmt.Sprint(name, "/", i), Value: []byte{0, 255, byte(i)}})
	}
	inUse, err := collection.InUse(p)
	expect.NoError(t, errors.Join(err, inUse.Write(batch)))
	return p
}

func rowsOf(t *testing.T, db keyvalue.DB) []keyvalue.Row {
	rows, err := db.Scan(keyvalue.Prefixed(""), keyvalue.Ascending, -1)
	expect.NoError(t, err)
	return rows
}

func (p *phone) inUse(t *testing.T) []keyvalue.Row {
	inUse, err := collection.InUse(p)
	expect.NoError(t, err)
	return rowsOf(t, inUse)
}

func (p *phone) file(t *testing.T) []byte {
	snapshot, err := p.keeper.Snapshot(noon)
	expect.NoError(t, err)
	snapshot.Games, snapshot.GameFiles = 1, []collection.GameFile{{Name: "a.game", Text: "game: sixgods\n"}}
	var file bytes.Buffer
	expect.NoError(t, snapshot.WriteFile(t.Context(), &file))
	return file.Bytes()
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: %.300s\nand not %.300s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func opens() error { return nil }

func TestAFileComesBackAndNothingIsLost(t *testing.T) {
	old, p := newPhone(t, "old", 1200), newPhone(t, "new", 3)
	had := p.inUse(t)
	added, err := p.keeper.Add(t.Context(), old.file(t))
	expect.NoError(t, err)
	same(t, "the file's summary", added, collection.Summary{ID: added.ID, Games: 1, At: noon, FromFile: true})
	same(t, "in use before the player has agreed", p.inUse(t), had)

	expect.NoError(t, p.keeper.Use(added.ID, 7, noon.Add(time.Hour), opens))
	same(t, "in use", p.inUse(t), old.inUse(t))
	same(t, "saved again", p.file(t), old.file(t))
	aside, err := p.keeper.Aside()
	expect.NoError(t, err)
	same(t, "put aside", aside, []collection.Summary{{ID: "1", Games: 7, At: noon.Add(time.Hour)}})
	for _, id := range []string{added.ID, "", "é"} {
		same(t, "deleting what is not put aside", p.keeper.Delete(id), collection.ErrNotAside)
	}

	expect.NoError(t, p.keeper.Use("1", 1, noon, opens))
	expect.NoError(t, p.keeper.Delete(added.ID))
	same(t, "in use after going back", p.inUse(t), had)
	same(t, "rows left, with the one that says which are in use", len(rowsOf(t, p)), len(had)+1)
}

func TestGamesThatWillNotOpenAreChangedBack(t *testing.T) {
	p, failure := newPhone(t, "new", 3), errors.New("garbled")
	had := p.inUse(t)
	added, err := p.keeper.Add(t.Context(), newPhone(t, "old", 2).file(t))
	expect.NoError(t, err)
	if err := p.keeper.Use(added.ID, 1, noon, func() error { return failure }); !errors.Is(err, failure) {
		t.Errorf("the error is %v", err)
	}
	aside, _ := p.keeper.Aside()
	same(t, "in use", p.inUse(t), had)
	same(t, "put aside", aside, []collection.Summary{added})
}

func TestAFileThatStopsHalfWayLeavesNothing(t *testing.T) {
	file, failure := newPhone(t, "old", 1200).file(t), errors.New("no more")
	// It takes five writes. A full disk still allows deleting, and a program that has been killed does nothing.
	for _, isKilled := range []bool{false, true} {
		for allowed := range 5 {
			p := newPhone(t, "new", 3)
			had := rowsOf(t, p)
			p.refuse = func(batch keyvalue.Batch) error {
				if allowed--; allowed < 0 && (isKilled || len(batch.Clear) == 0) {
					return failure
				}
				return nil
			}
			_, err := p.keeper.Add(t.Context(), file)
			same(t, "the error", err, failure)
			if p.refuse = nil; isKilled {
				aside, _ := collection.NewKeeper(p).Aside()
				same(t, "put aside", len(aside), 0)
			}
			same(t, "the rows", rowsOf(t, p), had)
		}
	}
}

// repacked returns a file whose members have been changed. One that is given no name is left out.
func repacked(t *testing.T, file []byte, change func(name, text string) (string, string)) []byte {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	expect.NoError(t, err)
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, member := range archive.File {
		reader, err := member.Open()
		expect.NoError(t, err)
		text, err := io.ReadAll(reader)
		expect.NoError(t, err)
		if name, text := change(member.Name, string(text)); name != "" {
			into, _ := w.CreateHeader(&zip.FileHeader{Name: name})
			_, _ = io.WriteString(into, text)
		}
	}
	expect.NoError(t, w.Close())
	return packed.Bytes()
}

func TestAWrongFileIsRefusedWithItsCause(t *testing.T) {
	file := newPhone(t, "old", 3).file(t)
	edited := func(pairs ...string) []byte {
		edit := strings.NewReplacer(pairs...).Replace
		return repacked(t, file, func(name, text string) (string, string) { return edit(name), edit(text) })
	}
	for name, c := range map[string]struct {
		file  []byte
		cause string
	}{
		"empty":               {nil, "is empty"},
		"cut short":           {file[:len(file)-1], "cut short"},
		"a photo":             {[]byte("\xff\xd8\xff\xe0"), "not one in which Pegwarden saved"},
		"a game file":         {[]byte("\uFEFFgame: sixgods\r\n"), "is a game file"},
		"a backup":            {[]byte("SQLite format 3\x00"), "backup from a computer"},
		"its manifest":        {[]byte(`{ "program": "Pegwarden" }`), "only one part"},
		"another archive":     {edited("pegwarden.json", "photo.jpg"), "not one in which Pegwarden saved"},
		"another program's":   {edited(`"Pegwarden"`, `"Other"`), "not one in which Pegwarden saved"},
		"a later one":         {edited(`"format": 1`, `"format": 2`, `"rows": 3`, `"rows": ["elsewhere"]`), "A later version"},
		"no format":           {edited(`"format": 1,`, ""), "is damaged"},
		"a garbled manifest":  {edited(`"format": 1`, `"format"`), "is damaged"},
		"no rows":             {edited("rows.bin", ""), "is damaged"},
		"a row too few":       {edited(`"rows": 3`, `"rows": 4`), "is damaged"},
		"a row too many":      {edited(`"rows": 3`, `"rows": 2`), "is damaged"},
		"a key twice":         {edited("old/1", "old/0"), "is damaged"},
		"a key that is not":   {edited("~ empty", "~\xffempty"), "is damaged"},
		"a row beyond belief": {edited("\x07~ empty", "\xff\xff\xff\xff\x7f"), "is damaged"},
	} {
		p := newPhone(t, "new", 2)
		had := rowsOf(t, p)
		_, err := p.keeper.Add(t.Context(), c.file)
		if fault, _ := errors.AsType[collection.FileError](err); !strings.Contains(string(fault), c.cause) {
			t.Errorf("%s gives the error %v", name, err)
		}
		same(t, name, rowsOf(t, p), had)
	}
}

// comesBackWhole reports whether a file is accepted, and fails unless that gives just what a phone has.
func comesBackWhole(t *testing.T, what string, file []byte, from *phone) bool {
	t.Helper()
	p := newPhone(t, "new", 1)
	added, err := p.keeper.Add(t.Context(), file)
	if _, isRefused := errors.AsType[collection.FileError](err); isRefused {
		return false
	}
	expect.NoError(t, errors.Join(err, p.keeper.Use(added.ID, 0, noon, opens)))
	same(t, what, p.inUse(t), from.inUse(t))
	return true
}

func TestNoChangedByteOrCutChangesTheGames(t *testing.T) {
	old := newPhone(t, "old", 20)
	file := old.file(t)
	for at := range file {
		if comesBackWhole(t, "cut", file[:at], old) {
			t.Fatalf("its first %d bytes are accepted", at)
		}
		changed := bytes.Clone(file)
		changed[at] ^= 1 << (at % 8)
		comesBackWhole(t, fmt.Sprint("with a change at byte ", at), changed, old)
	}
}

func TestAFileThatWasUnpackedAndPackedAgainComesBack(t *testing.T) {
	old := newPhone(t, "old", 3)
	for _, folder := range []string{"", "./", "pegwarden-2026-03-01/", `My games\`} {
		if !comesBackWhole(t, folder, repacked(t, old.file(t), func(name, text string) (string, string) { return folder + name, text }), old) {
			t.Errorf("it is refused in the folder %q", folder)
		}
	}
}

// A file has none of these keys, so the kept samples cannot show that they are as phones have them.
func TestADatabaseInTheFirstFormatOpens(t *testing.T) {
	db := new(phone)
	write := func(key, value string) {
		expect.NoError(t, db.Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: key, Value: []byte(value)}}}))
	}
	write("1/row", "first")
	same(t, "with no row to name one", db.inUse(t), []keyvalue.Row{{Key: "row", Value: []byte("first")}})

	write("in use", "USED")
	write("USED/row", "second")
	write("put aside/1", `{"games":3,"at":"2026-03-01T12:00:00Z","fromFile":true}`)
	write("arriving", "HALF")
	write("HALF/row", "third")
	aside, err := collection.NewKeeper(db).Aside()
	expect.NoError(t, err)
	same(t, "in use", db.inUse(t), []keyvalue.Row{{Key: "row", Value: []byte("second")}})
	same(t, "put aside", aside, []collection.Summary{{ID: "1", Games: 3, At: noon, FromFile: true}})
	same(t, "half read", len(rowsOf(t, keyvalue.Under(db, "HALF/"))), 0)
}
