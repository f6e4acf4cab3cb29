package storage_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// limitFileSize makes the server's writes fail as they do on a full disk.
func limitFileSize(s *testserver.Server, size uint64) {
	s.Helper()
	expect.NoError(s, unix.Prlimit(s.Command.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func TestAFullDiskRefusesTheMoveAndLosesNothing(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	board.ShowPegs("g")
	g.Until("the first move", testserver.AtVersion(1))
	limitFileSize(g.Server, 1)
	g.Post("dark", "moves", `{"move": "place lyssa"}`).Is(507, "Nothing was changed", "full")
	board.ShowPegs("g..... K")
	if view := g.Until("the warning", func(view bridge.View) bool { return strings.Contains(view.Warning, "not been recorded yet") }); view.Version != 1 {
		t.Errorf("a move was announced that is not on disk: %+v", view)
	}
	limitFileSize(g.Server, unix.RLIM_INFINITY)
	g.Until("the peg to be recorded after all", func(view bridge.View) bool { return view.Version == 2 && view.Warning == "" })
	g.Restart()
	g.HasMoves("place light grenth", "place dark kormir")
}

func TestAFullDiskRefusesEveryKindOfChangeAndLeavesTheFilesAsTheyWere(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	limitFileSize(g.Server, 1)
	before := filesIn(g.Dir)
	roll := cauldron.SendEvent("roll", "black 3 5")
	g.Call(g.Key, "POST", "/api/v1/games", samplegames.SixGods).Is(507, "Nothing was changed", "full")
	g.Call(g.Key, "POST", "/api/v1/rolls", `{"faces": [1, 2]}`).Is(507, "Nothing was changed", "full")
	g.Post("north", "moves", `{"move": "roll 1 2"}`).Is(507, "Nothing was changed", "full")
	g.Call(g.Key, "GET", "/games/"+g.ID, "").Is(200)
	before.areStillIn(t, g.Dir)

	limitFileSize(g.Server, unix.RLIM_INFINITY)
	cauldron.AwaitAck(roll)
	g.Play("end").Restart()
	g.HasMoves("roll 3 5", "end")
	g.HasRolls("cauldron [3 5]")
	if games := testserver.Decode[struct{ Games []bridge.Summary }](g.Call(g.Key, "GET", "/api/v1/games", "").Is(200)).Games; len(games) != 1 {
		t.Errorf("the games are %+v", games)
	}
}

func TestADiskThatFillsAtAnyPointOfAWriteLosesNothing(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated().Play("place grenth")
	// A start leaves the log with its header and one page, and the next write comes after those.
	const inUse = 32 + 24 + pageSize
	g.Restart()
	for room := 1; ; room += 1500 {
		limitFileSize(g.Server, uint64(inUse+room))
		answer := g.Post("dark", "moves", `{"move": "place kormir"}`)
		if g.Restart(); answer.Status == 200 && room > pageSize {
			break
		}
		answer.Is(507, "full")
		g.HasMoves("place light grenth")
	}
	g.HasMoves("place light grenth", "place dark kormir")
}

func TestStartingOrABackupOnAFullDiskSaysSoAndHarmsNothing(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated().Play("place grenth")
	withNoRoom := func(args ...string) *exec.Cmd {
		return exec.CommandContext(expect.Context(t), "sh", append([]string{"-c", `ulimit -f 1 && exec "$@"`, "sh", program.Path(t)}, args...)...)
	}
	backup := filepath.Join(t.TempDir(), "backup")
	program.AssertRefused(t, withNoRoom("backup", "--data", g.Dir, backup), "full")
	if _, err := os.Stat(backup); err == nil {
		t.Error("half a backup was left")
	}
	g.Kill()
	before, fresh := filesIn(g.Dir), t.TempDir()
	program.AssertRefused(t, withNoRoom("--listen", program.AnyPort, "--data", g.Dir), "full")
	program.AssertRefused(t, withNoRoom("--listen", program.AnyPort, "--data", fresh), "full")
	before.areStillIn(t, g.Dir)
	g.Start()
	g.Play("place kormir").HasMoves("place light grenth", "place dark kormir")
	g.Dir = fresh
	g.Restart()
	g.Create(samplegames.SixGods)
}

func TestAThrowSeenWhileTheDiskIsFullIsSavedLater(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "renders films of dice")
	e := fakecamera.UsualClips()
	webcam := fakecamera.New(t, fakecamera.ClipRate, e.Lying.Frames...)
	s := testserver.StartBinary(t, webcam.Flag())
	s.AwaitCamera("the camera", testserver.CameraIsIdle)
	g := s.Create(samplegames.SpellbookWithHardware)
	limitFileSize(s, 1)
	webcam.Play(e.Throw)
	s.AwaitCamera("the warning", func(d bridge.Device) bool { return strings.Contains(d.Advice, "not been saved yet") })
	limitFileSize(s, unix.RLIM_INFINITY)
	if roll := fakecamera.AwaitThrows(s, e.Throw)[0]; roll.Game != g.ID {
		t.Errorf("the roll is %+v", roll)
	}
}
