package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/pegwarden/pegwarden/bridge"
)

// limitFileSize makes the server's writes fail as they do on a full disk.
func (s *server) limitFileSize(size uint64) {
	s.Helper()
	check(s, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func TestAFullDiskRefusesTheMoveAndLosesNothing(t *testing.T) {
	t.Parallel()
	g, board := wired(t, wiredGame)
	board.show("g")
	g.until("the first move", atVersion(1))
	g.limitFileSize(1)
	g.post("dark", "moves", `{"move": "place lyssa"}`).is(507, "Nothing was changed", "full")
	board.show("g..... K")
	if view := g.until("the warning", func(view bridge.View) bool { return strings.Contains(view.Warning, "not recorded yet") }); view.Version != 1 {
		t.Errorf("a move was announced that is not on disk: %+v", view)
	}
	g.limitFileSize(unix.RLIM_INFINITY)
	g.until("the peg to be recorded after all", func(view bridge.View) bool { return view.Version == 2 && view.Warning == "" })
	g.restart()
	g.hasMoves("place light grenth", "place dark kormir")
}

func TestAFullDiskRefusesEveryKindOfChangeAndLeavesTheFilesAsTheyWere(t *testing.T) {
	t.Parallel()
	g, cauldron := withCauldron(t)
	before := filesIn(g.dir)
	g.limitFileSize(1)
	roll := cauldron.raise("roll", "black 3 5")
	g.call(g.key, "POST", "/api/v1/games", plainGame).is(507, "Nothing was changed", "full")
	g.call(g.key, "POST", "/api/v1/rolls", `{"faces": [1, 2]}`).is(507, "Nothing was changed", "full")
	g.post("north", "moves", `{"move": "roll 1 2"}`).is(507, "Nothing was changed", "full")
	g.call(g.key, "GET", "/games/"+g.id, "").is(200)
	before.areStillIn(t, g.dir)

	g.limitFileSize(unix.RLIM_INFINITY)
	cauldron.awaitAck(roll)
	g.play("end").restart()
	g.hasMoves("roll 3 5", "end")
	g.logs("cauldron [3 5]")
	if games := decode[struct{ Games []bridge.Summary }](g.call(g.key, "GET", "/api/v1/games", "").is(200)).Games; len(games) != 1 {
		t.Errorf("the games are %+v", games)
	}
}

func TestADiskThatFillsAtAnyPointOfAWriteLosesNothing(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame).seated().play("place grenth")
	inUse := len(filesIn(g.dir).log)
	for room := 1; ; room += 1500 {
		g.limitFileSize(uint64(inUse + room))
		answer := g.post("dark", "moves", `{"move": "place kormir"}`)
		if g.restart(); answer.status == 200 && room > pageSize {
			break
		}
		answer.is(507, "full")
		g.hasMoves("place light grenth")
	}
	g.hasMoves("place light grenth", "place dark kormir")
}

func TestStartingOrABackupOnAFullDiskSaysSoAndHarmsNothing(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame).seated().play("place grenth")
	withNoRoom := func(args ...string) *exec.Cmd {
		return exec.CommandContext(soon(t), "sh", append([]string{"-c", `ulimit -f 1 && exec "$@"`, "sh", binary(t)}, args...)...)
	}
	backup := filepath.Join(t.TempDir(), "backup")
	isRefused(t, withNoRoom("backup", "--data", g.dir, backup), "full")
	if _, err := os.Stat(backup); err == nil {
		t.Error("half a backup was left")
	}
	g.kill()
	before, fresh := filesIn(g.dir), t.TempDir()
	isRefused(t, withNoRoom("--listen", anyPort, "--data", g.dir), "full")
	isRefused(t, withNoRoom("--listen", anyPort, "--data", fresh), "full")
	before.areStillIn(t, g.dir)
	g.start()
	g.play("place kormir").hasMoves("place light grenth", "place dark kormir")
	g.dir = fresh
	g.restart()
	g.create(plainGame)
}
