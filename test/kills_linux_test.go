package test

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
)

// scorer plays a game as fast as it can, and knows what the bridge owes it.
type scorer struct {
	*game
	// acknowledged is the game as the bridge has confirmed it. sent is the same, or has one more move, whose fate is unknown.
	acknowledged, sent *engine.Game
	// step makes the next move or chore, or sends the last again. It reports false if there was no answer.
	step func(context.Context) bool
}

func newScorer(g *game) *scorer {
	start := g.replayed()
	return &scorer{game: g, acknowledged: start, sent: start}
}

// judge reports whether the bridge has the move that it did not acknowledge.
func (w *scorer) judge() (hasUnacknowledged bool) {
	w.Helper()
	record := w.record()
	if record != w.acknowledged.Record() && record != w.sent.Record() {
		w.Fatalf("%d moves were acknowledged and %d sent, but the record has %d, and ends:\n%s",
			w.acknowledged.Moves(), w.sent.Moves(), w.replayed().Moves(), record[max(len(record)-200, 0):])
	}
	return record != w.acknowledged.Record()
}

// hasAck is awaitAck for a bridge that may be killed.
func (d *device) hasAck(ctx context.Context, payload string) bool {
	for {
		select {
		case line := <-d.heard:
			if line == ackOf(payload) {
				return true
			}
		case <-ctx.Done():
			return false
		}
	}
}

// spellcaster plays the spell book by the API. Its rolls come from the cauldron, if it has one.
func spellcaster(g *game, cauldron *device, random *rand.Rand) *scorer {
	w, raised := newScorer(g), ""
	w.step = func(ctx context.Context) bool {
		view, repeated := w.acknowledged.View(engine.Referee), w.sent != w.acknowledged
		if !repeated {
			move := fmt.Sprintf(`end "%d"`, w.acknowledged.Moves())
			if faces := fmt.Sprint(1+random.IntN(2), 1+random.IntN(2)); view.Dice != nil {
				if move = "roll " + faces; cauldron != nil {
					raised = cauldron.raise("roll", "black "+faces)
				}
			}
			w.sent, _ = w.acknowledged.Play(engine.Referee, move)
		}
		move := w.sent.LastMove(engine.Referee)
		if view.Dice != nil && cauldron != nil {
			return cauldron.hasAck(ctx, raised)
		}
		status, answer := g.try(g.tokens[move.Seat], "POST", g.path+"/moves", asJSON(map[string]any{"move": move.Text, "version": move.Number - 1}))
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
func pegPlayer(g *game, board *device, presses []string, script *engine.Game) *scorer {
	w, holes, changes := newScorer(g), pegs.NoPegs, 0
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
			holes, changes = changed(holes, todo[0]), changes+1
			board.show(string(holes))
			// Taken by turns, so that a late acknowledgement is not mistaken for the next.
			board.resend(presses[changes%len(presses)])
		}
		unanswered = !board.hasAck(ctx, presses[changes%len(presses)])
		return !unanswered
	}
	return w
}

// night is three games at one bridge: one on phones, one with a cauldron and one with a board.
type night struct {
	*server
	devices []*device
	scorers []*scorer
	random  *rand.Rand
}

func newNight(t testing.TB, pegMoves int) *night {
	t.Helper()
	board, cauldron := newBoard(t), newDevice(t, "cauldron", "C0FFEE01")
	s := serve(t, "--serial", board.path, "--serial", cauldron.path)
	presses := []string{board.press("no"), board.press("no"), board.press("no")}
	await(t, s.stream("/hardware"), "the cauldron", func(e event) bool { return strings.Contains(e.data, cauldron.serial) })
	start := func(body string, d *device) *game {
		g := s.create(body).seated()
		if d != nil {
			s.call(s.key, "PUT", "/api/v1/hardware/devices/"+d.serial, `{"game": "`+g.id+`"}`).is(200)
		}
		return g
	}
	const spellbook = `{"game": "spellbook"}`
	return &night{s, []*device{board, cauldron}, []*scorer{
		spellcaster(start(spellbook, nil), nil, rand.New(rand.NewPCG(1, 1))),
		spellcaster(start(spellbook, cauldron), cauldron, rand.New(rand.NewPCG(2, 2))),
		pegPlayer(start(plainGame, board), board, presses, longGame(t, pegMoves)),
	}, rand.New(rand.NewPCG(3, 3))}
}

// playUntil has everyone play, and calls interrupt once all are under way. Play ends when that returns.
func (n *night) playUntil(interrupt func()) {
	n.Helper()
	ctx, stop := context.WithCancel(soon(n))
	var playing, underWay sync.WaitGroup
	defer playing.Wait()
	defer stop()
	for _, w := range n.scorers {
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

// killAndJudge looks at the games while the cables are out, since a device that repeats itself would hide a loss.
func (n *night) killAndJudge(alsoWhileStarting bool) (unacknowledged int) {
	n.Helper()
	n.playUntil(func() {
		time.Sleep(time.Duration(n.random.Int64N(int64(30 * time.Millisecond))))
		n.kill()
	})
	for _, d := range n.devices {
		d.unplug()
	}
	if alsoWhileStarting {
		starting := exec.Command(binary(n), "--listen", anyPort, "--data", n.dir)
		check(n, starting.Start())
		time.Sleep(time.Duration(n.random.Int64N(int64(15 * time.Millisecond))))
		check(n, starting.Process.Kill())
		_ = starting.Wait()
	}
	n.start()
	for _, w := range n.scorers {
		if w.judge() {
			unacknowledged++
		}
	}
	for _, d := range n.devices {
		d.plug()
	}
	return unacknowledged
}

// judgeRolls demands that the dice log has just the rolls that the records have.
func (n *night) judgeRolls() (count int) {
	n.Helper()
	log := n.rolls()
	for _, w := range n.scorers {
		var logged, recorded []string
		for _, roll := range log {
			if roll.Game == w.id {
				logged = append(logged, "roll "+strings.Trim(fmt.Sprint(roll.Faces), "[]"))
			}
		}
		for line := range strings.SplitSeq(w.record(), "\n") {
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
func (n *night) finish() (rolls int) {
	n.Helper()
	n.playUntil(func() {})
	n.kill()
	for _, d := range n.devices {
		d.unplug()
	}
	n.start()
	for _, w := range n.scorers {
		w.judge()
	}
	return n.judgeRolls()
}

func TestKillsAtRandomMomentsLoseNothingAndRepeatNothing(t *testing.T) {
	t.Parallel()
	n := newNight(t, 1000)
	for kill := range 8 {
		n.killAndJudge(kill%4 == 0)
	}
	n.finish()
}

// BenchmarkKills is that test at any length: -benchtime 200x.
func BenchmarkKills(b *testing.B) {
	n, unacknowledged := newNight(b, 20_000), 0
	for kill := 0; b.Loop(); kill++ {
		unacknowledged += n.killAndJudge(kill%4 == 0)
	}
	b.ReportMetric(float64(n.finish()), "rolls")
	for i, name := range []string{"phone", "cauldron", "board"} {
		b.ReportMetric(float64(n.scorers[i].acknowledged.Moves()), name+"-game-moves")
	}
	b.ReportMetric(float64(unacknowledged), "saved-but-unacknowledged")
	b.ReportMetric(0, "ns/op")
}

func TestABackupTakenInHeavyPlayHasEveryMoveMadeBeforeIt(t *testing.T) {
	t.Parallel()
	n, restored := newNight(t, 1000), t.TempDir()
	var before []bridge.View
	n.playUntil(func() {
		for _, w := range n.scorers {
			w.until("some play", func(view bridge.View) bool { return view.Version >= 50 })
			before = append(before, w.view())
		}
		if said, err := exec.Command(binary(t), "backup", "--data", n.dir, restored+"/pegwarden.db").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	})
	n.dir, n.flags = restored, nil
	n.restart()
	for i, w := range n.scorers {
		if w.sent = w.sent.After(w.replayed().Moves()); w.sent.Moves() < before[i].Version {
			t.Errorf("the backup has %d of the %d moves made before it", w.sent.Moves(), before[i].Version)
		}
		w.acknowledged = w.sent
		w.judge()
	}
	n.judgeRolls()
	if !n.scorers[0].step(t.Context()) {
		t.Error("play cannot go on")
	}
}
