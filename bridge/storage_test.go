package bridge

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// gamesInBackups restores each of a folder's automatic backups, and counts its games. A damaged one counts as negative.
func gamesInBackups(t *testing.T, dir string) (counts []int) {
	t.Helper()
	files, err := AutomaticBackups(dir)
	must(t, err)
	for _, file := range files {
		restored := t.TempDir()
		_, damage := Restore(restored, file)
		b := open(t, Config{Dir: restored})
		games, err := b.Games(0, 100)
		must(t, err)
		must(t, b.Close())
		if counts = append(counts, len(games)); damage != nil {
			counts[len(counts)-1] *= -1
		}
		if strings.HasSuffix(file, "-damaged.db") != (damage != nil) {
			t.Errorf("%s gave %v", file, damage)
		}
	}
	return counts
}

func startGame(t *testing.T, b *Bridge) string {
	t.Helper()
	started, err := b.Start(Setup{Game: "sixgods"})
	must(t, err)
	return started.ID()
}

func TestBackupsAreMadeWhenTheTableIsQuietAtMostHourlyAndOnlyOfSomethingNew(t *testing.T) {
	toolbox.SkipIfShort(t, "makes and restores several backups")
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		b := open(t, Config{Dir: dir})
		after := func(wait time.Duration, want ...int) {
			t.Helper()
			time.Sleep(wait)
			if synctest.Wait(); !slices.Equal(gamesInBackups(t, dir), want) {
				t.Fatalf("the backups have %v games, want %v", gamesInBackups(t, dir), want)
			}
		}
		for range 3 {
			startGame(t, b)
			after(45 * time.Second)
		}
		after(2*time.Minute, 3)
		startGame(t, b)
		after(50*time.Minute, 3)
		after(3*time.Hour, 4, 3)
		must(t, b.Close())
		open(t, Config{Dir: dir})
		after(time.Hour, 4, 3)
	})
}

func TestTheOldestBackupsGoButDamagedOnesNeverPushOutSoundOnes(t *testing.T) {
	toolbox.SkipIfShort(t, "makes and restores several backups")
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		b := open(t, Config{Dir: dir})
		own := filepath.Join(dir, "backups", "my own.db")
		must(t, os.Mkdir(filepath.Dir(own), 0o700))
		must(t, os.WriteFile(own, nil, 0o600))
		var ids []string
		fiveHours := func() {
			for range 5 {
				ids = append(ids, startGame(t, b))
				time.Sleep(62 * time.Minute)
			}
		}
		fiveHours()
		db, err := sql.Open("sqlite", filepath.Join(dir, "pegwarden.db"))
		must(t, err)
		_, err = db.Exec(`UPDATE games SET start = start || ' ' WHERE number = 1`)
		must(t, err)
		must(t, db.Close())
		fiveHours()
		if found := b.Damage().Games; !slices.Equal(found, ids[:1]) {
			t.Errorf("the damaged games are %q, want %q", found, ids[:1])
		}
		must(t, b.Close())
		if counts, want := gamesInBackups(t, dir), []int{-10, -9, -8, -7, 5, 4, 3, 2}; !slices.Equal(counts, want) {
			t.Errorf("the backups have %v games, want %v", counts, want)
		}
		_, err = os.Stat(own)
		must(t, err)
	})
}
