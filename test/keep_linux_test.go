package test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

var keepAs = flag.String("keep", "", "keep what this build stores in a new folder of this name, under "+keptFolder)

// keeper plays a little of everything that is stored.
type keeper struct {
	*server
	folder string
	random *rand.Rand
	games  []*game
	said   testimony
}

func (k *keeper) start(body string) *game {
	k.Helper()
	return k.add(k.create(body).seated())
}

func (k *keeper) add(g *game) *game {
	k.games = append(k.games, g)
	return g
}

func (k *keeper) sequel(g *game, seat, route, body string) {
	k.said.Sequels = append(k.said.Sequels, keptSequel{g.tokens[seat], g.path + "/" + route, body})
}

func (k *keeper) anyMove(g *game) (seat, body string) {
	k.Helper()
	view := g.view()
	if view.Dice != nil {
		return view.Dice.Seat, `{"move": "roll"}`
	}
	legal := g.viewOf(g.tokens[*view.ToMove]).Legal
	return *view.ToMove, asJSON(map[string]string{"move": legal[k.random.IntN(len(legal))]})
}

// wholeAndPart keeps a whole game as a record, and in the database its opening with more moves made by phone.
func (k *keeper) wholeAndPart(id string) {
	k.Helper()
	start, err := engine.Start(id, map[string]map[string]string{"goodvsbad": {"players": "3", "pause": "0"}}[id])
	check(k, err)
	start, err = start.Named(start.Seats()[0], `Zoë "the <b>old" O'Hare`)
	check(k, err)
	whole, err := engine.Selfplay(k.Context(), start, k.random)
	check(k, err)
	ended := k.add(k.create(whole.Record()))
	check(k, os.WriteFile(filepath.Join(k.folder, id+".game"), []byte(ended.record()), 0o600))
	k.said.Endings[id+".game"] = json.RawMessage(asJSON(whole.View(engine.Referee)))

	g := k.start(whole.After(min(60, whole.Moves()/8)).Record())
	for range 8 {
		seat, move := k.anyMove(g)
		g.post(seat, "moves", move).is(200)
	}
	seat, move := k.anyMove(g)
	k.sequel(g, seat, "moves", move)
}

func (k *keeper) boardWithAQuestionOpen(board *device) {
	k.Helper()
	g := k.start(`{"game": "sixgods", "hardware": true, "options": {"first": "light"}, "names": {"light": "Ada"}}`)
	g.until("the board's first reading", boardIsRead)
	h := &hands{device: board, holes: pegs.NoPegs, barrier: board.press("no")}
	h.move("place light lyssa", "place dark grenth", "place light dwayna", "remove light dwayna")
	question := g.until("a question", func(view bridge.View) bool { return view.Question != nil }).Question
	k.sequel(g, "light", "answer", asJSON(map[string]int{"question": question.ID, "answer": 0}))
}

func (k *keeper) throws(cauldron *device) {
	k.Helper()
	g := k.start(plainBook)
	k.call(k.key, "PUT", "/api/v1/hardware/devices/C0FFEE01", asJSON(map[string]string{"game": g.id})).is(200)
	cauldron.roll("black 3 4")
	g.amend("north", int(g.view().LastRoll.Number), `{"faces": [3, 5]}`).is(200)
	cauldron.roll("white 6")
	stray := decode[bridge.Roll](k.call(k.key, "POST", "/api/v1/rolls", `{"faces": [1, 1]}`).is(201))
	g.amend("north", int(stray.Number), `{"disowned": true}`).is(200)
	k.sequel(g, "north", "moves", `{"move": "end"}`)
}

func (k *keeper) aPhotoAndATotal() {
	k.Helper()
	g := k.start(plainBook)
	pad := "version=0&after=0&game=" + g.id
	address := g.sendPhoto(g.tokens["north"], pad, dicerenders.Named("two-black.jpg").JPEG).is(303).header.Get("Location")
	g.form(g.tokens["north"], address+"&shows=22", "").is(303)
	if !g.view().LastRoll.Picture {
		k.Fatal("the photo's roll has no picture")
	}
	k.sequel(g, "north", "moves", `{"move": "end"}`)
	k.start(dealt(0, "extension", "teleport", "negation", "goodness") + "done\nroll total 4\n")
}

func (k *keeper) secretsWithRequestsWaiting() {
	k.Helper()
	g := k.start(plainRealm).sends("north", "hide bow", "roll 2 2", "roll 1", "move sword d17", "cast invisibility on sword", "end").
		sends("south", "roll 1 1", "roll 1", "end").sends("north", "roll 1 1", "roll 2", "move axe c17", "move sword c16")
	g.post("south", "undo", "").is(202)
	g.call(k.key, "POST", g.path+"/seats/south", `{"takeOver": true}`).is(202)
	k.sequel(g, "north", "consent", `{"agree": true}`)
}

func (k *keeper) coachedWithHintsAndARematch() {
	k.Helper()
	g := k.add(k.create(nearlyWon))
	g.tokens["light"] = g.sit("light", `{"name": "Ben"}`)
	g.call(g.tokens["light"], "PUT", g.path+"/seats/dark/coach", `{"strength": "steady"}`).is(200)
	g.call(g.tokens["light"], "PUT", g.path+"/hints/consent", `{"agree": true}`).is(200)
	g.post("light", "hints", "").is(200)
	g.play("place lyssa")
	next := k.add(k.gameAt(decode[bridge.View](g.post("light", "rematch", "").is(201)).ID))
	next.tokens = g.tokens
	next.until("the coach's win", atVersion(1))

	g = k.add(k.create(`{"game": "sixgods", "options": {"first": "dark"}, "coach": {"dark": "gentle"}}`))
	g.tokens["light"] = g.sit("light", "")
	g.until("the coach's first move", atVersion(1))
	seat, move := k.anyMove(g)
	k.sequel(g, seat, "moves", move)
}

func (k *keeper) virtualWithATeamAndAnUndo() {
	k.Helper()
	g := k.start(`{"game": "sixgods", "virtual": true, "options": {"first": "light"}}`)
	invite := g.post("dark", "seats/dark/invite", "").is(200).body
	g.tokens["teammate"] = g.sit("dark", string(invite))
	g.post("light", "virtual/holes", `{"hole": 0, "peg": "g"}`).is(200)
	g.until("the peg", atVersion(1))
	g.play("place kormir").post("dark", "undo", "").is(200)
	k.sequel(g, "teammate", "moves", `{"move": "place lyssa"}`)
}

// ask keeps every page of an answer.
func (k *keeper) ask(token, path string) {
	k.Helper()
	for path != "" {
		answer := k.call(token, "GET", path, "").is(200)
		k.said.Answers = append(k.said.Answers, keptAnswer{token, path, answer.body})
		path = decode[struct{ Next string }](answer).Next
	}
}

func (k *keeper) testify() {
	k.Helper()
	k.ask(k.key, "/api/v1/games")
	k.ask(k.key, "/api/v1/rolls")
	for _, g := range k.games {
		k.ask(k.key, g.path)
		for _, token := range g.tokens {
			k.ask(token, g.path)
			k.ask(token, g.path+"/log")
		}
	}
}

func TestWhatThisBuildStoresCanBeKept(t *testing.T) {
	t.Parallel()
	board, cauldron := newBoard(t), newDevice(t, "cauldron", "C0FFEE01")
	k := &keeper{server: serve(t, "--serial", board.path, "--serial", cauldron.path), random: rand.New(rand.NewPCG(9, 9))}
	if k.folder = t.TempDir(); *keepAs != "" {
		k.folder = filepath.Join(keptFolder, *keepAs)
		check(t, os.Mkdir(k.folder, 0o700))
	}
	k.said = testimony{Key: k.key, Endings: map[string]json.RawMessage{}}
	for _, info := range engine.Games() {
		k.wholeAndPart(info.ID)
	}
	k.boardWithAQuestionOpen(board)
	k.throws(cauldron)
	k.aPhotoAndATotal()
	k.secretsWithRequestsWaiting()
	k.coachedWithHintsAndARematch()
	k.virtualWithATeamAndAnUndo()

	// The answers are those of a start with no devices, which is how they will be asked for again.
	k.flags = nil
	k.restart()
	k.testify()
	k.stop()
	database, err := os.ReadFile(filepath.Join(k.dir, "pegwarden.db"))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(k.folder, "pegwarden.db"), database, 0o600))
	check(t, os.WriteFile(filepath.Join(k.folder, "testimony.json"), []byte(asJSON(k.said)+"\n"), 0o600))
	opensWhole(t, k.folder, k.said)
}
