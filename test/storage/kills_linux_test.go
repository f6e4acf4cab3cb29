package storage_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// autoPlayer plays a game as fast as it can, and knows what the bridge owes it.
type autoPlayer struct {
	*testserver.Game
	// acknowledged is the game as the bridge has confirmed it. sent is the same, or has one more move, whose fate is unknown.
	acknowledged, sent *engine.Game
	// step makes the next move or chore, or sends the last again. It reports false if there was no answer.
	step func(context.Context) bool
}

func newAutoPlayer(g *testserver.Game) *autoPlayer {
	start := g.Replay()
	return &autoPlayer{Game: g, acknowledged: start, sent: start}
}

// checkRecord reports whether the bridge has the move that it did not acknowledge.
func (w *autoPlayer) checkRecord() (hasUnacknowledged bool) {
	w.Helper()
	record := w.Record()
	if record != w.acknowledged.Record() && record != w.sent.Record() {
		w.Fatalf("%d moves were acknowledged and %d sent, but the record has %d, and ends:\n%s",
			w.acknowledged.Moves(), w.sent.Moves(), w.Replay().Moves(), record[max(len(record)-200, 0):])
	}
	return record != w.acknowledged.Record()
}

// spellbookPlayer plays the spell book by the API. Its rolls come from the cauldron, if it has one.
func spellbookPlayer(g *testserver.Game, cauldron *fakedevice.Device, random *rand.Rand) *autoPlayer {
	w, raised := newAutoPlayer(g), ""
	w.step = func(ctx context.Context) bool {
		view, repeated := w.acknowledged.View(engine.Referee), w.sent != w.acknowledged
		if !repeated {
			move := fmt.Sprintf(`end "%d"`, w.acknowledged.Moves())
			if faces := fmt.Sprint(1+random.IntN(2), 1+random.IntN(2)); view.Dice != nil {
				if move = "roll " + faces; cauldron != nil {
					raised = cauldron.SendEvent("roll", "black "+faces)
				}
			}
			w.sent, _ = w.acknowledged.Play(engine.Referee, move)
		}
		move := w.sent.LastMove(engine.Referee)
		if view.Dice != nil && cauldron != nil {
			return cauldron.HasAck(ctx, raised)
		}
		status, answer := g.TryCall(g.Tokens[move.Seat], "POST", g.Path+"/moves", testserver.JSON(map[string]any{"move": move.Text, "version": move.Number - 1}))
		answered := status == 200 || status == 409 && repeated
		if !answered && status != 0 {
			g.Errorf("%q gave %d: %s", move.Text, status, answer)
		}
		return answered
	}
	return w
}

// pegPlayer plays a script on the board, chores and all. A peg has no acknowledgement, so each is
// followed by an old press, whose acknowledgement shows that the peg was dealt with.
func pegPlayer(g *testserver.Game, board *fakedevice.Device, presses []string, script *engine.Game) *autoPlayer {
	w, holes, changes := newAutoPlayer(g), pegs.NoPegs, 0
	unanswered := false
	w.step = func(ctx context.Context) bool {
		if !unanswered {
			state, _ := w.acknowledged.View(engine.Referee).State.(sixgods.View)
			todo := pegs.BoardOf(state.Pegs).Minus(holes.Board()).Moves()
			if len(todo) == 0 && w.acknowledged.Moves() == script.Moves() {
				return false
			} else if len(todo) == 0 {
				w.sent = script.After(w.acknowledged.Moves() + 1)
				todo = []string{w.sent.LastMove(engine.Referee).Text}
			}
			holes, changes = fakedevice.HolesAfter(holes, todo[0]), changes+1
			board.ShowPegs(string(holes))
			// Taken by turns, so that a late acknowledgement is not mistaken for the next.
			board.Resend(presses[changes%len(presses)])
		}
		unanswered = !board.HasAck(ctx, presses[changes%len(presses)])
		return !unanswered
	}
	return w
}

// busyServer is three games at one bridge: one on phones, one with a cauldron and one with a board.
type busyServer struct {
	*testserver.Server
	devices []*fakedevice.Device
	players []*autoPlayer
	random  *rand.Rand
}

func newBusyServer(t testing.TB, pegMoves int) *busyServer {
	t.Helper()
	board, cauldron := fakedevice.NewBoard(t), fakedevice.New(t, "cauldron", "C0FFEE01")
	s := testserver.StartBinary(t, "--serial", board.Path, "--serial", cauldron.Path)
	presses := []string{board.Press("no"), board.Press("no"), board.Press("no")}
	expect.Receive(t, s.Stream("/hardware"), "the cauldron", func(e testserver.Event) bool { return strings.Contains(e.Data, cauldron.Serial) })
	start := func(body string, d *fakedevice.Device) *testserver.Game {
		g := s.Create(body).Seated()
		if d != nil {
			s.Call(s.Key, "PUT", "/api/v1/hardware/devices/"+d.Serial, `{"game": "`+g.ID+`"}`).Is(200)
		}
		return g
	}
	const spellbook = `{"game": "spellbook"}`
	return &busyServer{s, []*fakedevice.Device{board, cauldron}, []*autoPlayer{
		spellbookPlayer(start(spellbook, nil), nil, rand.New(rand.NewPCG(1, 1))),
		spellbookPlayer(start(spellbook, cauldron), cauldron, rand.New(rand.NewPCG(2, 2))),
		pegPlayer(start(samplegames.SixGods, board), board, presses, samplegames.LongSixGods(t, pegMoves)),
	}, rand.New(rand.NewPCG(3, 3))}
}

// playUntil has everyone play, and calls interrupt once all are under way. Play ends when that returns.
func (n *busyServer) playUntil(interrupt func()) {
	n.Helper()
	ctx, stop := context.WithCancel(expect.Context(n))
	var playing, underWay sync.WaitGroup
	defer playing.Wait()
	defer stop()
	for _, w := range n.players {
		underWay.Add(1)
		begun := sync.OnceFunc(underWay.Done)
		playing.Go(func() {
			defer begun()
			for ctx.Err() == nil && w.step(ctx) {
				w.acknowledged = w.sent
				begun()
			}
		})
	}
	if underWay.Wait(); ctx.Err() != nil {
		n.Fatal("play did not go on")
	}
	interrupt()
}

// killAndCheck looks at the games while the cables are out, since a device that repeats itself would hide a loss.
func (n *busyServer) killAndCheck(alsoWhileStarting bool) (unacknowledged int) {
	n.Helper()
	n.playUntil(func() {
		time.Sleep(time.Duration(n.random.Int64N(int64(30 * time.Millisecond))))
		n.Kill()
	})
	for _, d := range n.devices {
		d.Unplug()
	}
	if alsoWhileStarting {
		starting := exec.Command(program.Path(n), "--listen", program.AnyPort, "--data", n.Dir)
		expect.NoError(n, starting.Start())
		time.Sleep(time.Duration(n.random.Int64N(int64(15 * time.Millisecond))))
		expect.NoError(n, starting.Process.Kill())
		_ = starting.Wait()
	}
	n.Start()
	for _, w := range n.players {
		if w.checkRecord() {
			unacknowledged++
		}
	}
	for _, d := range n.devices {
		d.Plug()
	}
	return unacknowledged
}

// checkRolls demands that the dice log has just the rolls that the records have.
func (n *busyServer) checkRolls() (count int) {
	n.Helper()
	log := n.Rolls()
	for _, w := range n.players {
		var logged, recorded []string
		for _, roll := range log {
			if roll.Game == w.ID {
				logged = append(logged, "roll "+strings.Trim(fmt.Sprint(roll.Faces), "[]"))
			}
		}
		for line := range strings.SplitSeq(w.Record(), "\n") {
			if strings.HasPrefix(line, "roll ") {
				recorded = append(recorded, line)
			}
		}
		if count += len(logged); !slices.Equal(logged, recorded) {
			n.Errorf("the dice log has %d rolls, which are not the record's %d", len(logged), len(recorded))
		}
	}
	if count != len(log) {
		n.Errorf("%d rolls belong to no game", len(log)-count)
	}
	return count
}

// finish has what the last kill cut short sent again, and judges that too.
func (n *busyServer) finish() (rolls int) {
	n.Helper()
	n.playUntil(func() {})
	n.Kill()
	for _, d := range n.devices {
		d.Unplug()
	}
	n.Start()
	for _, w := range n.players {
		w.checkRecord()
	}
	return n.checkRolls()
}

func TestKillsAtRandomMomentsLoseNothingAndRepeatNothing(t *testing.T) {
	t.Parallel()
	n := newBusyServer(t, 1000)
	for kill := range 8 {
		n.killAndCheck(kill%4 == 0)
	}
	n.finish()
}

// BenchmarkKills is that test at any length: -benchtime 200x.
func BenchmarkKills(b *testing.B) {
	n, unacknowledged := newBusyServer(b, 20_000), 0
	for kill := 0; b.Loop(); kill++ {
		unacknowledged += n.killAndCheck(kill%4 == 0)
	}
	b.ReportMetric(float64(n.finish()), "rolls")
	for i, name := range []string{"phone", "cauldron", "board"} {
		b.ReportMetric(float64(n.players[i].acknowledged.Moves()), name+"-game-moves")
	}
	b.ReportMetric(float64(unacknowledged), "saved-but-unacknowledged")
	b.ReportMetric(0, "ns/op")
}

func TestABackupTakenInHeavyPlayHasEveryMoveMadeBeforeIt(t *testing.T) {
	t.Parallel()
	n, restored := newBusyServer(t, 1000), t.TempDir()
	var before []bridge.View
	n.playUntil(func() {
		for _, w := range n.players {
			w.Until("some play", func(view bridge.View) bool { return view.Version >= 50 })
			before = append(before, w.View())
		}
		if said, err := exec.Command(program.Path(t), "backup", "--data", n.Dir, restored+"/pegwarden.db").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	})
	n.Dir, n.Flags = restored, nil
	n.Restart()
	for i, w := range n.players {
		if w.sent = w.sent.After(w.Replay().Moves()); w.sent.Moves() < before[i].Version {
			t.Errorf("the backup has %d of the %d moves made before it", w.sent.Moves(), before[i].Version)
		}
		w.acknowledged = w.sent
		w.checkRecord()
	}
	n.checkRolls()
	if !n.players[0].step(t.Context()) {
		t.Error("play cannot go on")
	}
}
