package storage_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const pageSize = 4096

// files is the content of a database and of its write-ahead log. One that is missing is empty.
type files struct{ db, log []byte }

func filesIn(dir string) (f files) {
	f.db, _ = os.ReadFile(filepath.Join(dir, "pegwarden.db"))
	f.log, _ = os.ReadFile(filepath.Join(dir, "pegwarden.db-wal"))
	return f
}

func (f files) writeTo(t testing.TB, dir string) {
	t.Helper()
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "pegwarden.db"), f.db, 0o600))
	if f.log != nil {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, "pegwarden.db-wal"), f.log, 0o600))
	}
}

func (f files) areStillIn(t testing.TB, dir string) {
	t.Helper()
	if now := filesIn(dir); !bytes.Equal(now.db, f.db) || !bytes.Equal(now.log, f.log) {
		t.Errorf("the database had %d bytes and its log %d; they have been changed, and have %d and %d", len(f.db), len(f.log), len(now.db), len(now.log))
	}
}

// killedInPlay returns a server that was killed with so many games in its database, and one more move in its write-ahead log.
func killedInPlay(t *testing.T, games int) (g *testserver.Game, middlePage int) {
	t.Helper()
	g = testserver.StartBinary(t).Create(samplegames.SixGods).Seated().Play("place grenth", "place kormir")
	g.Stop()
	g.CopyFirstGame(games)
	// It is a page that nothing reads on the way to a move in the first game.
	page := g.QueryDatabase(`SELECT pageno FROM dbstat WHERE name = 'entries' AND pagetype = 'leaf' ORDER BY path LIMIT 1 OFFSET 2`)
	g.Start()
	g.Play("place lyssa").Kill()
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
	sound, noise := filesIn(g.Dir), strings.Repeat("noise!!!", pageSize/8)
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
			program.AssertRefused(t, exec.CommandContext(expect.Context(t), program.Path(t), "--listen", program.AnyPort, "--data", dir), c.cause)
			c.areStillIn(t, dir)
			if c.cause == "is damaged" {
				backup := filepath.Join(t.TempDir(), "backup")
				program.AssertRefused(t, exec.CommandContext(expect.Context(t), program.Path(t), "backup", "--data", dir, backup), c.cause)
				if _, err := os.Stat(backup); err == nil {
					t.Error("a backup was left that cannot be restored")
				}
				c.areStillIn(t, dir)
			}
		})
	}
}

func TestDamageDeepInALargeDatabaseRefusesEveryChangeAndIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	g, middle := killedInPlay(t, 3000)
	damaged := filesIn(g.Dir)
	damaged.db = overwritten(damaged.db, middle, "noise!!!")
	damaged.writeTo(t, g.Dir)
	g.Start()
	g.Post("dark", "moves", `{"move": "place dwayna"}`).Is(507, "Nothing was changed", "is damaged")
	g.HasMoves("place light grenth", "place dark kormir", "place light lyssa")
	ticks := time.NewTicker(20 * time.Millisecond)
	defer ticks.Stop()
	expect.Receive(t, ticks.C, "a warning on Home", func(time.Time) bool {
		return bytes.Contains(g.Call(g.Key, "GET", "/", "").Is(200).Body, []byte("database is damaged"))
	})
	if g.Stop(); !strings.Contains(g.Stderr.String(), "Nothing can be saved") {
		t.Error("the log does not tell of it")
	}
	damaged.areStillIn(t, g.Dir)
	// Stopped at once, it may not have found the damage yet.
	g.Start()
	g.Stop()
	damaged.areStillIn(t, g.Dir)
}

func TestACleanStopLeavesEverythingInOneFile(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated().Play("place grenth")
	g.Stop()
	alone := files{db: filesIn(g.Dir).db}
	g.Dir = t.TempDir()
	alone.writeTo(t, g.Dir)
	g.Start()
	g.HasMoves("place light grenth")
}

func TestAReadOnlyDatabaseIsRefusedAndLeftAsItIs(t *testing.T) {
	t.Parallel()
	g, _ := killedInPlay(t, 300)
	sound := filesIn(g.Dir)
	for _, name := range []string{"pegwarden.db", "pegwarden.db-wal"} {
		dir := t.TempDir()
		sound.writeTo(t, dir)
		expect.NoError(t, os.Chmod(filepath.Join(dir, name), 0o400))
		command := exec.CommandContext(expect.Context(t), program.Path(t), "--listen", program.AnyPort, "--data", dir)
		if os.Getuid() == 0 {
			runAsNobody(t, command, dir)
		}
		program.AssertRefused(t, command, "cannot be written to")
		sound.areStillIn(t, dir)
	}
}

// runAsNobody is for root, whom no permission stops.
func runAsNobody(t *testing.T, command *exec.Cmd, dir string) {
	t.Helper()
	const nobody = 65534
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	expect.NoError(t, errors.Join(os.Chmod(filepath.Dir(program.Path(t)), 0o755), os.Chmod(filepath.Dir(dir), 0o755)))
	expect.NoError(t, filepath.Walk(dir, func(path string, _ os.FileInfo, _ error) error { return os.Chown(path, nobody, nobody) }))
}
