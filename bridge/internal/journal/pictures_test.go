package journal

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Journal {
	t.Helper()
	j, err := Open(dir, func(err error) { t.Error(err) })
	must(t, err)
	t.Cleanup(func() { _ = j.Close() })
	return j
}

func addPictured(j *Journal, change *store.Change) {
	number := j.NumberRoll()
	change.Rolls = append(change.Rolls, store.Roll{Number: number, Source: "camera", Colour: "white", Faces: "3"})
	change.Pictures = append(change.Pictures, store.Picture{Roll: number, JPEG: fmt.Append(nil, "picture ", number)})
}

func TestADatabaseOfTheFirstFormatTakesPicturesAndItsBackupHasThem(t *testing.T) {
	dir, restored := t.TempDir(), t.TempDir()
	old, err := sql.Open("sqlite", addressOf(filepath.Join(dir, FileName)))
	must(t, err)
	_, err = old.Exec(fmt.Sprintf(`%s; PRAGMA application_id = %d; PRAGMA user_version = 1;
		INSERT INTO rolls VALUES (1, 0, 'typed', 'black', '25', '', 0, NULL, 0)`, migrations[0], applicationID))
	must(t, err)
	must(t, old.Close())

	j := open(t, dir)
	var change store.Change
	addPictured(j, &change)
	must(t, j.Save(change))
	_, err = Backup(t.Context(), dir, filepath.Join(restored, FileName), nil)
	must(t, err)
	j = open(t, restored)
	rolls, err := j.RollsAfter(0, 9)
	must(t, err)
	picture, err := j.Picture(2)
	must(t, err)
	if len(rolls) != 2 || rolls[0].Faces != "25" || rolls[0].Pictured || !rolls[1].Pictured || string(picture) != "picture 2" {
		t.Errorf("the rolls are %+v, and the picture is %q", rolls, picture)
	}
}

func TestTheOldestPicturesGoFirstAndTheirRollsStay(t *testing.T) {
	j := open(t, t.TempDir())
	var change store.Change
	for range store.MaxPictures + 2 {
		addPictured(j, &change)
	}
	must(t, j.Save(change))
	rolls, err := j.RollsAfter(0, 2*store.MaxPictures)
	must(t, err)
	if len(rolls) != store.MaxPictures+2 || rolls[1].Pictured || !rolls[2].Pictured || !rolls[len(rolls)-1].Pictured {
		t.Errorf("there are %d rolls, which begin %+v", len(rolls), rolls[:3])
	}
}

func TestOnlyTheLatestSightingsKeepTheirPictures(t *testing.T) {
	j := open(t, t.TempDir())
	for i := range store.MaxSightingPictures + 1 {
		name := fmt.Sprint(i)
		must(t, j.Save(store.Change{Sighting: &store.Sighting{ID: name, Game: name, Facts: "{}", Picture: []byte("dice")}}))
	}
	oldest, err := j.Sighting("0")
	must(t, err)
	next, err := j.Sighting("1")
	must(t, err)
	if oldest.Picture != nil || next.Picture == nil {
		t.Errorf("the oldest is %+v, and the next is %+v", oldest, next)
	}
}
