package api_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/secrecy"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// shortWalk returns a pair of games from where they part. Each of the case's secrets soon differs and,
// if there are hidden moves, one of them is made in one game only.
func shortWalk(t *testing.T, c secrecy.Case) []secrecy.Step {
	t.Helper()
	const longest, afterwards = 45, 8
	for seed := range uint64(300) {
		steps, err := c.Walk(seed)
		expect.NoError(t, err)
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

// qrCodes have the game's ID and the port in them.
var qrCodes = regexp.MustCompile(`<svg class="qr".*?</svg>`)

// observer notes all that one viewer is told of one game on one server.
type observer struct {
	*testserver.Game
	token   string
	streams []<-chan testserver.Event
}

func newObserver(g *testserver.Game, viewer string) *observer {
	w := &observer{Game: g, token: g.Key}
	if viewer != engine.Spectator {
		w.token = g.Tokens[viewer]
	}
	for _, path := range []string{g.Path + "/events", "/games/" + g.ID} {
		w.streams = append(w.streams, g.Stream(path, "Authorization", "Bearer "+w.token))
	}
	return w
}

// masked takes out what must differ between two servers: the game's ID, the port and the clock.
func (w *observer) masked(text string) string {
	text = qrCodes.ReplaceAllString(text, "QR")
	return clockReadings.ReplaceAllString(strings.NewReplacer(w.ID, "ID", w.URL, "URL").Replace(text), "TIME")
}

func (w *observer) ask(method, path, body string) string {
	w.Helper()
	answer := w.Call(w.token, method, path, body)
	return fmt.Sprintln(method, path, body, answer.Status, string(answer.Body))
}

func (w *observer) readAll() (all string) {
	w.Helper()
	page := "/games/" + w.ID
	for _, path := range []string{w.Path, w.Path + "/log", w.Path + "/log?before=9", w.Path + "/record", "/api/v1/games", page, page + "?tab=sheet", "/sheet/" + w.ViewOf(w.token).Game + "?of=" + w.ID, page + "/moves", page + "/screen", page + "/overlay", page + "/replay?move=999", "/games"} {
		all += w.ask("GET", path, "")
	}
	return all
}

// asksForUndo is for when another seat is to move, so that nothing is taken back without consent.
func (w *observer) asksForUndo() string { return w.ask("POST", w.Path+"/undo", "") }

func (w *observer) withdraws() string { return w.ask("POST", w.Path+"/consent", `{"agree": false}`) }

func (w *observer) eventsUntil(last string) (all string) {
	w.Helper()
	for _, stream := range w.streams {
		expect.Receive(w, stream, "the last event", func(e testserver.Event) bool {
			if e.Name != "ping" {
				all += e.Data + "\n"
			}
			return strings.Contains(e.Data, last)
		})
	}
	return all
}

// assertSameAnswers has the same viewer of two games do the same thing, and demands the same answers.
func assertSameAnswers(t *testing.T, pair [2]*observer, what string, do func(*observer) string) {
	t.Helper()
	assertSameText(t, what, pair[0].masked(do(pair[0])), pair[1].masked(do(pair[1])))
}

func assertSameText(t *testing.T, what, one, other string) {
	t.Helper()
	for at := 0; one != other; at++ {
		if at == len(one) || at == len(other) || one[at] != other[at] {
			t.Fatalf("%s differs:\n%.400s\n%.400s", what, one[max(at-200, 0):], other[max(at-200, 0):])
		}
	}
}

func makeStep(games [2]*testserver.Game, step secrecy.Step) {
	for i, move := range step.Moves {
		if move != "" {
			games[i].Post(step.After[i].LastMove(engine.Referee).Seat, "moves", testserver.JSON(map[string]string{"move": move})).Is(200)
		}
	}
}

// checkHiddenStep demands that a hidden move changes not one byte, the clock's included, even with an undo waiting.
func checkHiddenStep(t *testing.T, games [2]*testserver.Game, watchers [][2]*observer, step secrecy.Step) {
	t.Helper()
	assertSameAnswers(t, watchers[0], "asking for an undo", (*observer).asksForUndo)
	var before []string
	for _, pair := range watchers {
		before = append(before, pair[0].readAll())
	}
	makeStep(games, step)
	for i, pair := range watchers {
		assertSameText(t, "what a watcher reads before and after "+step.Moves[0], before[i], pair[0].readAll())
	}
	assertSameAnswers(t, watchers[0], "an undo after a hidden move", func(w *observer) string { return w.withdraws() + w.asksForUndo() + w.withdraws() })
}

func TestGamesThatDifferOnlyInASecretLookTheSameByEveryRoad(t *testing.T) {
	t.Parallel()
	checkSecrets(t, secrecy.Cases)
}

func TestLong_LargerGamesThatDifferOnlyInASecretLookTheSameByEveryRoad(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	t.Parallel()
	checkSecrets(t, secrecy.LongCases)
}

func checkSecrets(t *testing.T, cases []secrecy.Case) {
	t.Helper()
	for i, c := range cases {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			if i > 0 {
				toolbox.SkipIfShort(t, "reads thousands of pages; the first case stands for it")
			}
			steps, runs := shortWalk(t, c), 0
			for from := range steps {
				if to := endOfRun(steps, from); to > from && (from == 0 || meetsDeck(steps[from-1])) {
					checkEveryRoute(t, c, steps[:to], from)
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

func checkEveryRoute(t *testing.T, c secrecy.Case, steps []secrecy.Step, from int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	var games [2]*testserver.Game
	for i := range games {
		games[i] = testserver.StartInProcessWithKey(t, "sesame").Create(steps[from].Before[i].Record()).Seated()
		// The lists of pieces are then in every view and page, and have something in them.
		matched := testserver.Decode[bridge.View](games[i].Call(games[i].Tokens[c.Keeper], "PUT", games[i].Path+"/pieces", `{"real": true}`).Is(200)).RealPieces.Version
		games[i].Post(c.Keeper, "pieces/match", fmt.Sprintf(`{"version": %d}`, matched)).Is(200)
	}
	viewers := c.Watchers(steps[0].Before[0])
	var watchers [][2]*observer
	for _, viewer := range viewers {
		watchers = append(watchers, [2]*observer{newObserver(games[0], viewer), newObserver(games[1], viewer)})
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
		g.Call(g.Tokens[c.Keeper], "PATCH", g.Path+"/seats/"+c.Keeper, `{"name": "Finis"}`).Is(200)
	}
	for _, pair := range watchers {
		assertSameAnswers(t, pair, "the events", func(w *observer) string { return w.eventsUntil("Finis") })
	}
}

func checkAnswers(t *testing.T, pair [2]*observer, game *engine.Game, viewer string, probes []string) {
	t.Helper()
	assertSameAnswers(t, pair, fmt.Sprintf("what %q reads after move %d", viewer, game.Moves()), (*observer).readAll)
	for _, probe := range probes {
		// One that is legal goes with a stale version, so that it too is refused.
		body := map[string]any{"move": probe}
		if _, err := game.Play(viewer, probe); err == nil || probe == "roll" {
			body["version"] = 9999
		}
		assertSameAnswers(t, pair, "the answer to "+probe, func(w *observer) string { return w.ask("POST", w.Path+"/moves", testserver.JSON(body)) })
	}
}
