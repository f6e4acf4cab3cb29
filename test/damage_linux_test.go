package test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const pageSize = 4096

// stop is Ctrl-C.
func (s *server) stop() {
	s.Helper()
	check(s, s.process.Process.Signal(os.Interrupt))
	check(s, s.process.Wait())
	httpClient.CloseIdleConnections()
}

// inDatabase runs statements on the database of a server that is not running, and gives the last one's value, if any.
func (s *server) inDatabase(statements string, args ...any) (value int64) {
	s.Helper()
	db, err := sql.Open("sqlite", filepath.Join(s.dir, "pegwarden.db"))
	check(s, err)
	if err = db.QueryRow(statements, args...).Scan(&value); errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	check(s, errors.Join(err, db.Close()))
	return value
}

// copyGame fills the folder of a server that is not running with copies of its first game, up to so many games.
func (s *server) copyGame(games int) {
	s.Helper()
	s.inDatabase(`BEGIN;
		WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
			INSERT INTO games SELECT i, printf('copy%06d', i), game, created, start FROM n, games WHERE number = 1;
		INSERT INTO tables SELECT number, updated, moves, finished, winner, players, state FROM games, tables WHERE tables.game = 1 AND number > 1;
		INSERT INTO entries SELECT games.number, entries.number, at, kind, text, source FROM games CROSS JOIN entries WHERE entries.game = 1 AND games.number > 1;
		COMMIT`, games)
}

// files is the content of a database and of its write-ahead log. One that is missing is empty.
type files struct{ db, log []byte }

func filesIn(dir string) (f files) {
	f.db, _ = os.ReadFile(filepath.Join(dir, "pegwarden.db"))
	f.log, _ = os.ReadFile(filepath.Join(dir, "pegwarden.db-wal"))
	return f
}

func (f files) writeTo(t testing.TB, dir string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, "pegwarden.db"), f.db, 0o600))
	if f.log != nil {
		check(t, os.WriteFile(filepath.Join(dir, "pegwarden.db-wal"), f.log, 0o600))
	}
}

func (f files) areStillIn(t testing.TB, dir string) {
	t.Helper()
	if now := filesIn(dir); !bytes.Equal(now.db, f.db) || !bytes.Equal(now.log, f.log) {
		t.Errorf("the database had %d bytes and its log %d; they have been changed, and have %d and %d", len(f.db), len(f.log), len(now.db), len(now.log))
	}
}

// killedInPlay gives a server that was killed with so many games in its database, and one more move in its write-ahead log.
func killedInPlay(t *testing.T, games int) (g *game, middlePage int) {
	t.Helper()
	g = serve(t).create(plainGame).seated().play("place grenth", "place kormir")
	g.stop()
	g.copyGame(games)
	// It is a page that nothing reads on the way to a move in the first game.
	page := g.inDatabase(`SELECT pageno FROM dbstat WHERE name = 'entries' AND pagetype = 'leaf' ORDER BY path LIMIT 1 OFFSET 2`)
	g.start()
	g.play("place lyssa").kill()
	return g, int(page-1) * pageSize
}

func overwritten(data []byte, at int, with string) []byte {
	data = bytes.Clone(data)
	copy(data[at:], with)
	return data
}

func TestEachKindOfDamageIsRefusedAndLeftAsItIs(t *testing.T) {
	t.Parallel()
	g, middle := killedInPlay(t, 300)
	sound, noise := filesIn(g.dir), strings.Repeat("noise!!!", pageSize/8)
	const userVersion = 60
	for name, c := range map[string]struct {
		files
		cause string
	}{
		"header":                  {files{overwritten(sound.db, 0, noise[:32]), nil}, "is damaged"},
		"header, with a log":      {files{overwritten(sound.db, 0, noise[:32]), sound.log}, "is damaged"},
		"truncated":               {files{sound.db[:len(sound.db)/2/pageSize*pageSize], nil}, "is damaged"},
		"truncated, with a log":   {files{sound.db[:len(sound.db)/2/pageSize*pageSize], sound.log}, "is damaged"},
		"truncated within a page": {files{sound.db[:len(sound.db)-pageSize/2], nil}, "is damaged"},
		"middle page":             {files{overwritten(sound.db, middle, noise), nil}, "is damaged"},
		"middle page, with a log": {files{overwritten(sound.db, middle, noise), sound.log}, "is damaged"},
		"zeroed page, with a log": {files{overwritten(sound.db, middle, string(make([]byte, pageSize))), sound.log}, "is damaged"},
		"not a database":          {files{[]byte("Dear diary,\n"), nil}, "is damaged"},
		"one byte":                {files{[]byte("x"), nil}, "is damaged"},
		"empty, with a log":       {files{nil, sound.log}, "is damaged"},
		"newer, with a log":       {files{overwritten(sound.db, userVersion, "\x00\x00\x03\xe7"), sound.log}, "a newer Pegwarden wrote it"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			c.writeTo(t, dir)
			isRefused(t, exec.CommandContext(soon(t), binary(t), "--listen", anyPort, "--data", dir), c.cause)
			c.areStillIn(t, dir)
			if c.cause == "is damaged" {
				backup := filepath.Join(t.TempDir(), "backup")
				isRefused(t, exec.CommandContext(soon(t), binary(t), "backup", "--data", dir, backup), c.cause)
				if _, err := os.Stat(backup); err == nil {
					t.Error("a backup was left that cannot be restored")
				}
				c.areStillIn(t, dir)
			}
		})
	}
}

// soon ends a server that should have refused to start.
func soon(t testing.TB) context.Context {
	ctx, stop := context.WithTimeout(t.Context(), patience)
	t.Cleanup(stop)
	return ctx
}

func isRefused(t *testing.T, command *exec.Cmd, cause string) {
	t.Helper()
	said, err := command.CombinedOutput()
	if exitStatus(err) != 1 || !strings.Contains(string(said), cause) {
		t.Errorf("it gave %v, want status 1 and %q: %s", err, cause, said)
	}
}

func TestDamageDeepInALargeDatabaseRefusesEveryChangeAndIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	g, middle := killedInPlay(t, 3000)
	damaged := filesIn(g.dir)
	damaged.db = overwritten(damaged.db, middle, "noise!!!")
	damaged.writeTo(t, g.dir)
	g.start()
	g.post("dark", "moves", `{"move": "place dwayna"}`).is(507, "Nothing was changed", "is damaged")
	g.hasMoves("place light grenth", "place dark kormir", "place light lyssa")
	if g.stop(); !strings.Contains(g.stderr.String(), "Nothing can be saved") {
		t.Error("the log does not tell of it")
	}
	damaged.areStillIn(t, g.dir)
	// Stopped at once, it may not have found the damage yet.
	g.start()
	g.stop()
	damaged.areStillIn(t, g.dir)
}

func TestACleanStopLeavesEverythingInOneFile(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame).seated().play("place grenth")
	g.stop()
	alone := files{db: filesIn(g.dir).db}
	g.dir = t.TempDir()
	alone.writeTo(t, g.dir)
	g.start()
	g.hasMoves("place light grenth")
}

func TestAReadOnlyDatabaseIsRefusedAndLeftAsItIs(t *testing.T) {
	t.Parallel()
	g, _ := killedInPlay(t, 300)
	sound := filesIn(g.dir)
	for _, name := range []string{"pegwarden.db", "pegwarden.db-wal"} {
		dir := t.TempDir()
		sound.writeTo(t, dir)
		check(t, os.Chmod(filepath.Join(dir, name), 0o400))
		command := exec.CommandContext(soon(t), binary(t), "--listen", anyPort, "--data", dir)
		if os.Getuid() == 0 {
			runAsNobody(t, command, dir)
		}
		isRefused(t, command, "cannot be written to")
		sound.areStillIn(t, dir)
	}
}

// runAsNobody is for root, whom no permission stops.
func runAsNobody(t *testing.T, command *exec.Cmd, dir string) {
	t.Helper()
	const nobody = 65534
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	check(t, errors.Join(os.Chmod(filepath.Dir(binary(t)), 0o755), os.Chmod(filepath.Dir(dir), 0o755)))
	check(t, filepath.Walk(dir, func(path string, _ os.FileInfo, _ error) error { return os.Chown(path, nobody, nobody) }))
}
