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
		sixHours := func() {
			for range 6 {
				ids = append(ids, startGame(t, b))
				time.Sleep(62 * time.Minute)
			}
		}
		sixHours()
		db, err := sql.Open("sqlite", filepath.Join(dir, "pegwarden.db"))
		must(t, err)
		_, err = db.Exec(`UPDATE games SET start = start || ' ' WHERE number = 1`)
		must(t, err)
		must(t, db.Close())
		sixHours()
		if found := b.Damage().Games; !slices.Equal(found, ids[:1]) {
			t.Errorf("the damaged games are %q, want %q", found, ids[:1])
		}
		must(t, b.Close())
		if counts, want := gamesInBackups(t, dir), []int{-12, -11, -10, -9, -7, 6, 5, 4, 3, 1}; !slices.Equal(counts, want) {
			t.Errorf("the backups have %v games, want %v", counts, want)
		}
		_, err = os.Stat(own)
		must(t, err)
	})
}

// playFor opens a folder, starts so many games, and closes it after a while.
func playFor(t *testing.T, dir string, games int, while time.Duration) {
	t.Helper()
	b := open(t, Config{Dir: dir})
	for range games {
		startGame(t, b)
	}
	time.Sleep(while)
	must(t, b.Close())
}

func TestRestartsDoNotHurryBackupsAndOneFromTheDayBeforeIsKept(t *testing.T) {
	toolbox.SkipIfShort(t, "makes and restores several backups")
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		for range 3 {
			playFor(t, dir, 1, 150*time.Second)
		}
		files, err := AutomaticBackups(dir)
		if err != nil || len(files) != 1 {
			t.Fatalf("the backups are %q: %v", files, err)
		}
		// As if the clock had since gone back.
		must(t, os.Rename(files[0], filepath.Join(dir, "backups", "0001-2100-01-02-1504.db")))
		playFor(t, dir, 1, 150*time.Second)
		time.Sleep(24 * time.Hour)
		for range 5 {
			playFor(t, dir, 1, 62*time.Minute+time.Second)
		}
		if counts, want := gamesInBackups(t, dir), []int{9, 8, 7, 6, 4}; !slices.Equal(counts, want) {
			t.Errorf("the backups have %v games, want %v", counts, want)
		}
	})
}

func TestAnEmptiedDatabasesBackupsNeverPushOutTheLastFullOne(t *testing.T) {
	toolbox.SkipIfShort(t, "makes and restores several backups")
	synctest.Test(t, func(t *testing.T) {
		const while = 63*time.Minute + time.Second
		dir := t.TempDir()
		playFor(t, dir, 1, while)
		playFor(t, dir, 11, while)
		must(t, os.Remove(filepath.Join(dir, "pegwarden.db")))
		for range 5 {
			playFor(t, dir, 1, while)
		}
		if counts, want := gamesInBackups(t, dir), []int{5, 4, 3, 2, 12, 1}; !slices.Equal(counts, want) {
			t.Errorf("the backups have %v games, want %v", counts, want)
		}
	})
}

func TestDamageThatABackupFindsInTheDatabaseIsReported(t *testing.T) {
	toolbox.SkipIfShort(t, "waits for a backup")
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		b := open(t, Config{Dir: dir})
		startGame(t, b)
		time.Sleep(30 * time.Second)
		file, err := os.OpenFile(filepath.Join(dir, "pegwarden.db"), os.O_WRONLY, 0)
		must(t, err)
		defer file.Close()
		const secondPage = 4096
		_, err = file.WriteAt([]byte("noise!!!"), secondPage)
		must(t, err)
		if b.Damage().Database {
			t.Error("it is reported before it has been found")
		}
		time.Sleep(2 * time.Minute)
		if files, _ := AutomaticBackups(dir); !b.Damage().Database || len(files) > 0 {
			t.Errorf("it says %+v, and the backups are %q", b.Damage(), files)
		}
	})
}
