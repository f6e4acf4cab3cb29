package storage_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/powercut"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// assertGames demands that a folder opens with so many games, and no alarm.
func assertGames(t *testing.T, dir string, want int) {
	t.Helper()
	b, err := bridge.Open(bridge.Config{Dir: dir})
	expect.NoError(t, err)
	defer b.Close()
	if games, err := b.Games(0, 100); err != nil || len(games) != want || b.Damage().ID != "" {
		t.Errorf("it has %d games, want %d, and says %v and %+v", len(games), want, err, b.Damage())
	}
}

// killedAfterABackup returns a server that had one game when it was backed up and when its file was copied, and four when it was killed.
func killedAfterABackup(t *testing.T) (s *testserver.Server, backup string, plainCopy []byte) {
	t.Helper()
	s, backup = testserver.StartBinary(t), filepath.Join(t.TempDir(), "pegwarden.db")
	s.Create(samplegames.SixGods)
	s.Stop()
	plainCopy = filesIn(s.Dir).db
	s.Start()
	program.Output(t, pegwarden(t, "backup", "--data", s.Dir, backup))
	for range 3 {
		s.Create(samplegames.SixGods)
	}
	s.Kill()
	return s, backup, plainCopy
}

func TestACopyBesideAnotherDatabasesLogIsRefusedAndCanBeRestored(t *testing.T) {
	t.Parallel()
	s, backup, plainCopy := killedAfterABackup(t)
	anotherTable := testserver.StartInProcess(t)
	anotherTable.Create(samplegames.SixGods)
	anotherTable.Kill()
	for name, copied := range map[string][]byte{"a backup": filesIn(filepath.Dir(backup)).db, "a plain copy": plainCopy, "another table's": filesIn(anotherTable.Dir).db} {
		t.Run(name, func(t *testing.T) {
			folder := powercut.FilesIn(t, s.Dir)
			folder["pegwarden.db"] = copied
			dir := folder.InNewFolder(t)
			before, file := filesIn(dir), filepath.Join(dir, "pegwarden.db")
			program.AssertRefused(t, pegwarden(t, "--listen", program.AnyPort, "--data", dir), `run: pegwarden restore --data "`+dir+`" "`+file+`"`)
			program.AssertRefused(t, pegwarden(t, "backup", "--data", dir, filepath.Join(dir, "backup")), "belongs to another database")
			before.areStillIn(t, dir)
			program.Output(t, pegwarden(t, "restore", "--data", dir, file))
			assertGames(t, dir, 1)
		})
	}
	t.Run("a backup, with the log removed", func(t *testing.T) {
		folder := powercut.FilesIn(t, s.Dir)
		folder["pegwarden.db"] = filesIn(filepath.Dir(backup)).db
		delete(folder, "pegwarden.db-wal")
		assertGames(t, folder.InNewFolder(t), 1)
	})
}

func TestARestoreKeepsWhatItReplacesAndCanBeTakenBack(t *testing.T) {
	t.Parallel()
	s, backup, _ := killedAfterABackup(t)
	before, saved := filesIn(s.Dir), filesIn(filepath.Dir(backup))
	said := program.Output(t, pegwarden(t, "restore", "--data", s.Dir, backup))
	keptIn := regexp.MustCompile(`moved to (.*)\.\n`).FindStringSubmatch(said)[1]
	before.areStillIn(t, keptIn)
	saved.areStillIn(t, filepath.Dir(backup))
	assertGames(t, s.Dir, 1)

	program.Output(t, pegwarden(t, "restore", "--data", s.Dir, filepath.Join(keptIn, "pegwarden.db")))
	assertGames(t, s.Dir, 4)
}

func TestARestoreThatIsRefusedChangesNothing(t *testing.T) {
	t.Parallel()
	s, backup, _ := killedAfterABackup(t)
	before, whole := filesIn(s.Dir), filesIn(filepath.Dir(backup)).db
	dir := powercut.Files{"empty": nil, "record": []byte("game: sixgods\n"), "half": whole[:len(whole)/2], "newer": overwritten(whole, 60, "\x00\x00\x03\xe7")}.InNewFolder(t)
	for name, cause := range map[string]string{
		"empty": "it is empty", "record": "is not a backup", "half": "it is damaged", "newer": "a newer Pegwarden", "missing": "cannot read the backup", ".": "is a folder",
	} {
		program.AssertRefused(t, pegwarden(t, "restore", "--data", s.Dir, filepath.Join(dir, name)), cause)
		before.areStillIn(t, s.Dir)
	}
	program.AssertRefused(t, pegwarden(t, "restore", "--data", s.Dir), "has no automatic backups")
	s.Start()
	program.AssertRefused(t, pegwarden(t, "restore", "--data", s.Dir, backup), "already using the data folder")
	s.Stop()
	assertGames(t, s.Dir, 4)
}

func TestARestoreThatWasCutShortIsNotTakenForANewFolder(t *testing.T) {
	t.Parallel()
	s, backup, _ := killedAfterABackup(t)
	// The database has been set aside, and its log has not.
	before, keptIn := filesIn(s.Dir), filepath.Join(s.Dir, "replaced-2020-01-02-150405-1")
	expect.NoError(t, os.Mkdir(keptIn, 0o700))
	expect.NoError(t, os.Rename(filepath.Join(s.Dir, "pegwarden.db"), filepath.Join(keptIn, "pegwarden.db")))
	expect.NoError(t, os.WriteFile(filepath.Join(s.Dir, "pegwarden.db.restoring"), filesIn(filepath.Dir(backup)).db, 0o600))
	program.AssertRefused(t, pegwarden(t, "restore", "--data", s.Dir, keptFolder+"/first-release/sixgods.game"), "is not a backup")
	program.AssertRefused(t, pegwarden(t, "--listen", program.AnyPort, "--data", s.Dir), `a restore was cut short; run "pegwarden restore" again. The database that it was replacing is in `+keptIn)
	program.Output(t, pegwarden(t, "restore", "--data", s.Dir, backup))
	assertGames(t, s.Dir, 1)
	before.areStillIn(t, keptIn)
}

func TestRestoringFromAFolderThatHasLostChangesSaysSo(t *testing.T) {
	t.Parallel()
	s, _, _ := killedAfterABackup(t)
	sound, withoutLog := powercut.FilesIn(t, s.Dir), powercut.FilesIn(t, s.Dir)
	delete(withoutLog, logName)
	for _, copied := range []powercut.Files{withoutLog, withBitFlipped(sound, 130)} {
		dir := t.TempDir()
		program.AssertRefused(t, pegwarden(t, "restore", "--data", dir, filepath.Join(copied.InNewFolder(t), "pegwarden.db")), "has been restored, but it lacks the last")
		if len(filesIn(dir).db) == 0 {
			t.Error("it was not restored")
		}
	}
}

func TestAPathMayBeginWithTwoSlashes(t *testing.T) {
	t.Parallel()
	dir, backup := "/"+t.TempDir(), "/"+filepath.Join(t.TempDir(), "backup")
	s := testserver.StartInProcess(t).Create(samplegames.SixGods)
	expect.NoError(t, bridge.Backup("/"+s.Dir, backup))
	_, err := bridge.Restore(dir, backup)
	expect.NoError(t, err)
	assertGames(t, dir, 1)
}

func TestAnOlderFormatsCopyIsRefusedBesideANewerLogButNotBesideItsMigration(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t)
	s.Stop()
	older := filesIn(keptFolder + "/first-release")
	older.writeTo(t, s.Dir)
	// While this reads the file as it was, the migration stays in the log.
	db, err := sql.Open("sqlite", filepath.Join(s.Dir, "pegwarden.db"))
	expect.NoError(t, err)
	defer db.Close()
	reading, err := db.Begin()
	expect.NoError(t, err)
	var games int
	expect.NoError(t, reading.QueryRow(`SELECT count(*) FROM games`).Scan(&games))
	s.Start()
	s.Create(samplegames.SixGods)
	s.Kill()
	expect.NoError(t, reading.Rollback())
	migrating := powercut.FilesIn(t, s.Dir)
	assertGames(t, migrating.InNewFolder(t), games+1)
	expect.NoError(t, db.Close())

	s.Start()
	g := s.Create(samplegames.SixGods).Seated()
	g.Restart()
	// One move does not make the file grow, so the log lacks the first page, which gives the format.
	g.Play("place grenth").Kill()
	folder := powercut.FilesIn(t, s.Dir)
	folder["pegwarden.db"] = migrating["pegwarden.db"]
	dir := folder.InNewFolder(t)
	before := filesIn(dir)
	program.AssertRefused(t, pegwarden(t, "--listen", program.AnyPort, "--data", dir), "belongs to another database")
	before.areStillIn(t, dir)
	program.Output(t, pegwarden(t, "restore", "--data", dir, filepath.Join(dir, "pegwarden.db")))
	assertGames(t, dir, games)
}

func TestTheFirstReleasesDatabaseIsRestoredAndBackedUpWithEveryGameReplayed(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new")
	program.Output(t, pegwarden(t, "restore", "--data", dir, keptFolder+"/first-release/pegwarden.db"))
	// That format has no checksums, so only a replay finds this.
	(&testserver.Server{TB: t, Dir: dir}).QueryDatabase(`UPDATE entries SET text = 'fly' WHERE game = 2`)
	program.AssertRefused(t, pegwarden(t, "backup", "--data", dir, filepath.Join(dir, "backup")), "1 game in it is damaged")
}
