package storage_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/powercut"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// pegwarden is a command of the real program.
func pegwarden(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return exec.CommandContext(expect.Context(t), program.Path(t), args...)
}

// awaitCheckpoint waits until some text has reached the database's own file, and the checkpoint that put it there has ended.
func awaitCheckpoint(s *testserver.Server, text string) {
	s.Helper()
	ticks := time.NewTicker(20 * time.Millisecond)
	defer ticks.Stop()
	expect.Receive(s, ticks.C, "a checkpoint", func(time.Time) bool { return bytes.Contains(filesIn(s.Dir).db, []byte(text)) })
	// This waits for the database.
	s.Rolls()
}

const movesPlayed = 60

// playedInANewFolder has one change for each of its moves.
func playedInANewFolder(t *testing.T) *testserver.Game {
	t.Helper()
	g, script := testserver.StartBinary(t).Create(samplegames.SixGods).Seated(), samplegames.LongSixGods(t, movesPlayed)
	for move := range movesPlayed {
		g.Play(script.After(move + 1).LastMove(engine.Referee).Text)
	}
	return g
}

const logName = "pegwarden.db-wal"

// withBitFlipped returns a folder with one bit of its log changed.
func withBitFlipped(files powercut.Files, bit int) powercut.Files {
	files = maps.Clone(files)
	files[logName] = bytes.Clone(files[logName])
	files[logName][bit/8] ^= 1 << (bit % 8)
	return files
}

// reopened returns how many of a game's moves a folder has, or -1 if it lacks the game, and what it says of damage.
func reopened(t *testing.T, dir, id string) (moves int, _ bridge.Damage) {
	t.Helper()
	b, err := bridge.Open(bridge.Config{Dir: dir})
	expect.NoError(t, err)
	defer b.Close()
	table, err := b.Table(id)
	if err != nil {
		return -1, b.Damage()
	}
	return table.View("").Version, b.Damage()
}

func TestEveryLossFromTheLogIsCountedAndItsFilesAreKept(t *testing.T) {
	t.Parallel()
	g := playedInANewFolder(t)
	g.Kill()
	sound, random := powercut.FilesIn(t, g.Dir), rand.New(rand.NewPCG(1, 2))
	cases := map[string]powercut.Files{"its header": withBitFlipped(sound, 130), "cut short": maps.Clone(sound), "removed": maps.Clone(sound)}
	cases["cut short"][logName] = sound[logName][:len(sound[logName])/2]
	delete(cases["removed"], logName)
	for range 8 {
		bit := random.IntN(8 * len(sound[logName]))
		cases[fmt.Sprint("bit ", bit)] = withBitFlipped(sound, bit)
	}
	for name, damaged := range cases {
		dir := damaged.InNewFolder(t)
		var terminal strings.Builder
		b, err := bridge.Open(bridge.Config{Dir: dir, Log: slog.New(slog.NewTextHandler(&terminal, nil))})
		expect.NoError(t, err)
		expect.NoError(t, b.Close())
		moves, damage := reopened(t, dir, g.ID)
		if strings.ContainsAny(damage.Loss, "0123456789") {
			t.Errorf("%s: the players are told a count or a time: %q", name, damage.Loss)
		}
		// A slow machine may have paused in the play, and then part of the log is no longer in use.
		if moves == movesPlayed && damage.ID == "" && name != "removed" {
			continue
		}
		// Before the first move, the seats and the game itself may have gone too.
		if counted := fmt.Sprintf("the last %d changes", movesPlayed-moves); damage.Loss == "" || moves > 0 && moves != movesPlayed-1 && !strings.Contains(terminal.String(), counted) {
			t.Fatalf("%s: %d moves came back, and it says %q and %q", name, moves, damage.Loss, &terminal)
		}
		kept := filepath.Join(dir, regexp.MustCompile(`damaged-[-\d]+`).FindString(terminal.String()))
		files{damaged["pegwarden.db"], damaged[logName]}.areStillIn(t, kept)
	}
	if moves, damage := reopened(t, sound.InNewFolder(t), g.ID); moves != movesPlayed || damage.ID != "" {
		t.Errorf("with no damage, %d moves came back, and it says %+v", moves, damage)
	}
}

func TestALossIsToldOnTheTerminalAndThePagesUntilItIsDismissed(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated()
	g.Restart()
	g.Play("place grenth").Kill()
	// The log's second page is the move's first.
	g.Dir = withBitFlipped(powercut.FilesIn(t, g.Dir), 8*(pageSize+1000)).InNewFolder(t)
	program.AssertRefused(t, pegwarden(t, "backup", "--data", g.Dir, filepath.Join(t.TempDir(), "backup")), "latest changes are missing")
	// This opens the folder and has no log, so it must not use up the warning.
	program.Output(t, pegwarden(t, "card", "--data", g.Dir))
	g.Start()
	const lost, warned = "Pegwarden has lost the last change", "may have lost its latest moves"
	if later := g.Create(samplegames.SixGods); !strings.Contains(g.View().Warning, warned) || later.View().Warning != "" {
		t.Errorf("the game says %q, and a new one %q", g.View().Warning, later.View().Warning)
	}
	g.Restart()
	if !strings.Contains(g.Stderr.String(), lost+" that it saved, at") {
		t.Error("the terminal does not tell of it")
	}
	g.Call(g.Key, "GET", "/games/"+g.ID, "").Is(200, warned)
	home := g.Call(g.Key, "GET", "/", "").Is(200, lost)
	home.Lacks("damaged-")
	g.PostForm(g.Key, "/damage/dismiss", "report=1").Is(409)
	g.PostForm(g.Key, "/damage/dismiss", "report="+string(regexp.MustCompile(`name="report" value="(\d+)"`).FindSubmatch(home.Body)[1])).Is(303)
	for range 2 {
		g.Call(g.Key, "GET", "/", "").Is(200).Lacks(lost)
		g.Call(g.Key, "GET", "/games/"+g.ID, "").Is(200).Lacks(warned)
		g.Restart()
	}
}

func TestOnceTheTableIsQuietDamageToTheLogCostsNothing(t *testing.T) {
	t.Parallel()
	g := playedInANewFolder(t)
	g.Create(`{"game": "sixgods", "names": {"light": "The last change"}}`)
	awaitCheckpoint(g.Server, "The last change")
	g.Kill()
	sound := powercut.FilesIn(t, g.Dir)
	for _, bit := range []int{130, 8 * 100, 8 * 5000, 4 * len(sound[logName])} {
		if moves, damage := reopened(t, withBitFlipped(sound, bit).InNewFolder(t), g.ID); moves != movesPlayed || damage.ID != "" {
			t.Errorf("with bit %d flipped, %d moves came back, and it says %+v", bit, moves, damage)
		}
	}
}

func TestAFolderThatHasLostItsWholeDatabaseSaysSo(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods)
	g.Kill()
	expect.NoError(t, os.Remove(filepath.Join(g.Dir, logName)))
	expect.NoError(t, os.Truncate(filepath.Join(g.Dir, "pegwarden.db"), 0))
	if moves, damage := reopened(t, g.Dir, g.ID); moves != -1 || damage.Loss == "" {
		t.Errorf("%d moves came back, and it says %+v", moves, damage)
	}
}

func TestANewDatabaseBesideBackupsIsToldOfUntilItIsDismissed(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t).Create(samplegames.SixGods).Server
	s.Stop()
	file, backup := filepath.Join(s.Dir, "pegwarden.db"), filepath.Join(s.Dir, "backups", "0001-2020-01-02-1504.db")
	expect.NoError(t, os.Mkdir(filepath.Dir(backup), 0o700))
	expect.NoError(t, bridge.Backup(s.Dir, backup))
	assertGames(t, s.Dir, 1)
	for _, empty := range []func(string) error{os.Remove, func(file string) error { return os.Truncate(file, 0) }} {
		expect.NoError(t, empty(file))
		// This opens the folder and has no log, so it must not use up the warning.
		program.Output(t, pegwarden(t, "card", "--data", s.Dir))
		s.Start()
		home := s.Call(s.Key, "GET", "/", "").Is(200, "started with no games", "pegwarden restore")
		s.PostForm(s.Key, "/damage/dismiss", "report="+string(regexp.MustCompile(`name="report" value="(\d+)"`).FindSubmatch(home.Body)[1])).Is(303)
		if s.Stop(); !strings.Contains(s.Stderr.String(), "pegwarden restore") {
			t.Error("the terminal does not tell of it")
		}
		assertGames(t, s.Dir, 0)
	}
	for _, source := range []string{backup, keptFolder + "/first-release/pegwarden.db"} {
		program.Output(t, pegwarden(t, "restore", "--data", s.Dir, source))
		if _, damage := reopened(t, s.Dir, ""); damage.ID != "" {
			t.Errorf("after %s was restored, it says %+v", source, damage)
		}
	}
}
