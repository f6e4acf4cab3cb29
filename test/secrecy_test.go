package test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/secrecy"
)

// shortWalk gives a pair of games from where they part. Each of the case's secrets soon differs and,
// if there are hidden moves, one of them is made in one game only.
func shortWalk(t *testing.T, c secrecy.Case) []secrecy.Step {
	t.Helper()
	const longest, afterwards = 45, 8
	for seed := range uint64(300) {
		steps, err := c.Walk(seed)
		check(t, err)
		steps = steps[max(slices.IndexFunc(steps, secrecy.Step.Varied), 0):]
		missing, hidden, alone := slices.Clone(c.Varies), false, false
		for i, step := range steps[:min(len(steps), longest)] {
			if step.Varied() {
				missing = slices.DeleteFunc(missing, func(verb string) bool { return slices.Contains(strings.Fields(step.Moves[0]), verb) })
				hidden, alone = hidden || isHidden(step), alone || step.Moves[1] == ""
			}
			if len(missing) == 0 && hidden == alone {
				// The rest of a deal is no step afterwards, as no bridge can be made to follow it.
				dealt := max(slices.IndexFunc(steps[i+1:], func(later secrecy.Step) bool { return !meetsDeck(later) }), 0)
				return steps[:min(len(steps), i+dealt+afterwards)]
			}
		}
	}
	t.Fatal("no short walk has all the case's secrets")
	return nil
}

// isHidden is true of a move of the keeper's that nobody else can know of.
func isHidden(step secrecy.Step) bool {
	return step.Varied() && step.After[0].LastMove(engine.Spectator).Events == nil
}

var clockReadings = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+Z|[+-]\d\d:\d\d"|\d{4}-\d\d-\d\dT[\d:.]+|\d+ \w{3}( \d{4},)? \d\d:\d\d`)

// witness notes all that one viewer is told of one game on one server.
type witness struct {
	*game
	token   string
	streams []<-chan event
}

func newWitness(g *game, viewer string) *witness {
	w := &witness{game: g, token: g.key}
	if viewer != engine.Spectator {
		w.token = g.tokens[viewer]
	}
	for _, path := range []string{g.path + "/events", "/games/" + g.id} {
		w.streams = append(w.streams, g.stream(path, "Authorization", "Bearer "+w.token))
	}
	return w
}

// plain takes out what must differ between two servers: the game's ID, the port and the clock.
func (w *witness) plain(text string) string {
	return clockReadings.ReplaceAllString(strings.NewReplacer(w.id, "ID", w.url, "URL").Replace(text), "TIME")
}

func (w *witness) ask(method, path, body string) string {
	w.Helper()
	answer := w.call(w.token, method, path, body)
	return fmt.Sprintln(method, path, body, answer.status, string(answer.body))
}

func (w *witness) reads() (all string) {
	w.Helper()
	page := "/games/" + w.id
	for _, path := range []string{w.path, w.path + "/log", w.path + "/log?before=9", w.path + "/record", "/api/v1/games", page, page + "/moves", page + "/replay?move=999", "/games"} {
		all += w.ask("GET", path, "")
	}
	return all
}

// asksForUndo is for when another seat is to move, so that nothing is taken back without consent.
func (w *witness) asksForUndo() string { return w.ask("POST", w.path+"/undo", "") }

func (w *witness) withdraws() string { return w.ask("POST", w.path+"/consent", `{"agree": false}`) }

func (w *witness) heard(last string) (all string) {
	w.Helper()
	for _, stream := range w.streams {
		await(w, stream, "the last event", func(e event) bool {
			if e.name != "ping" {
				all += e.data + "\n"
			}
			return strings.Contains(e.data, last)
		})
	}
	return all
}

// alike has the same viewer of two games do the same thing, and demands the same answers.
func alike(t *testing.T, pair [2]*witness, what string, do func(*witness) string) {
	t.Helper()
	same(t, what, pair[0].plain(do(pair[0])), pair[1].plain(do(pair[1])))
}

func same(t *testing.T, what, one, other string) {
	t.Helper()
	for at := 0; one != other; at++ {
		if at == len(one) || at == len(other) || one[at] != other[at] {
			t.Fatalf("%s differs:\n%.400s\n%.400s", what, one[max(at-200, 0):], other[max(at-200, 0):])
		}
	}
}

func makeStep(games [2]*game, step secrecy.Step) {
	for i, move := range step.Moves {
		if move != "" {
			games[i].post(step.After[i].LastMove(engine.Referee).Seat, "moves", asJSON(map[string]string{"move": move})).is(200)
		}
	}
}

// checkHiddenStep demands that a hidden move changes not one byte, the clock's included, even with an undo waiting.
func checkHiddenStep(t *testing.T, games [2]*game, watchers [][2]*witness, step secrecy.Step) {
	t.Helper()
	alike(t, watchers[0], "asking for an undo", (*witness).asksForUndo)
	var before []string
	for _, pair := range watchers {
		before = append(before, pair[0].reads())
	}
	makeStep(games, step)
	for i, pair := range watchers {
		same(t, "what a watcher reads before and after "+step.Moves[0], before[i], pair[0].reads())
	}
	alike(t, watchers[0], "an undo after a hidden move", func(w *witness) string { return w.withdraws() + w.asksForUndo() + w.withdraws() })
}

func TestGamesThatDifferOnlyInASecretLookTheSameByEveryRoad(t *testing.T) {
	t.Parallel()
	for _, c := range secrecy.Cases {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			steps, runs := shortWalk(t, c), 0
			for from := range steps {
				if to := endOfRun(steps, from); to > from && (from == 0 || meetsDeck(steps[from-1])) {
					checkEveryRoad(t, c, steps[:to], from)
					runs++
				}
			}
			if runs == 0 {
				t.Error("the walk is all draws, so nothing was compared")
			}
		})
	}
}

// meetsDeck is true of a draw, and of the move that calls for one. A bridge picks its own cards, so a
// walk is cut into runs between such steps, and each run begins from a record.
func meetsDeck(step secrecy.Step) bool {
	return slices.ContainsFunc([]*engine.Game{step.Before[0], step.After[0]}, func(game *engine.Game) bool {
		return slices.Contains(game.View(engine.Spectator).Waiting, "deck")
	})
}

func endOfRun(steps []secrecy.Step, from int) int {
	if length := slices.IndexFunc(steps[from:], meetsDeck); length >= 0 {
		return from + length
	}
	return len(steps)
}

func checkEveryRoad(t *testing.T, c secrecy.Case, steps []secrecy.Step, from int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	var games [2]*game
	for i := range games {
		games[i] = serve(t, "--key", "sesame").create(steps[from].Before[i].Record()).seated()
	}
	viewers := c.Watchers(steps[0].Before[0])
	var watchers [][2]*witness
	for _, viewer := range viewers {
		watchers = append(watchers, [2]*witness{newWitness(games[0], viewer), newWitness(games[1], viewer)})
	}
	for n := from; n < len(steps); n++ {
		step := steps[n]
		if isHidden(step) {
			checkHiddenStep(t, games, watchers, step)
		} else {
			makeStep(games, step)
		}
		if step.Varied() || (n-from)%4 == 0 || n == len(steps)-1 {
			for i, pair := range watchers {
				checkAnswers(t, pair, step.After[0], viewers[i], secrecy.Probes(steps[:n+1], viewers[i], random))
			}
		}
	}
	for _, g := range games {
		g.call(g.tokens[c.Keeper], "PATCH", g.path+"/seats/"+c.Keeper, `{"name": "Finis"}`).is(200)
	}
	for _, pair := range watchers {
		alike(t, pair, "the events", func(w *witness) string { return w.heard("Finis") })
	}
}

func checkAnswers(t *testing.T, pair [2]*witness, game *engine.Game, viewer string, probes []string) {
	t.Helper()
	alike(t, pair, fmt.Sprintf("what %q reads after move %d", viewer, game.Moves()), (*witness).reads)
	for _, probe := range probes {
		// One that is legal goes with a stale version, so that it too is refused.
		body := map[string]any{"move": probe}
		if _, err := game.Play(viewer, probe); err == nil || probe == "roll" {
			body["version"] = 9999
		}
		alike(t, pair, "the answer to "+probe, func(w *witness) string { return w.ask("POST", w.path+"/moves", asJSON(body)) })
	}
}
