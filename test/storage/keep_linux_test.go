package storage_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

var keepAs = flag.String("keep", "", "keep what this build stores in a new folder of this name, under "+keptFolder)

// fixtureWriter plays a little of everything that is stored.
type fixtureWriter struct {
	*testserver.Server
	folder   string
	random   *rand.Rand
	games    []*testserver.Game
	expected expectations
}

func (k *fixtureWriter) start(body string) *testserver.Game {
	k.Helper()
	return k.add(k.Create(body).Seated())
}

func (k *fixtureWriter) add(g *testserver.Game) *testserver.Game {
	k.games = append(k.games, g)
	return g
}

func (k *fixtureWriter) addNextRequest(g *testserver.Game, seat, route, body string) {
	k.expected.NextRequests = append(k.expected.NextRequests, keptRequest{g.Tokens[seat], g.Path + "/" + route, body})
}

func (k *fixtureWriter) anyMove(g *testserver.Game) (seat, body string) {
	k.Helper()
	view := g.View()
	if view.Dice != nil {
		return view.Dice.Seat, `{"move": "roll"}`
	}
	legal := g.ViewOf(g.Tokens[*view.ToMove]).Legal
	return *view.ToMove, testserver.JSON(map[string]string{"move": legal[k.random.IntN(len(legal))]})
}

// wholeAndPart keeps a whole game as a record with a name, and in the database its opening with more moves made by phone.
func (k *fixtureWriter) wholeAndPart(name, id string, options map[string]string) {
	k.Helper()
	start, err := engine.Start(id, options)
	expect.NoError(k, err)
	start, err = start.Named(start.Seats()[0], `Zoë "the <b>old" O'Hare`)
	expect.NoError(k, err)
	whole, err := engine.Selfplay(k.Context(), start, k.random)
	expect.NoError(k, err)
	ended := k.add(k.Create(whole.Record()))
	expect.NoError(k, os.WriteFile(filepath.Join(k.folder, name+".game"), []byte(ended.Record()), 0o600))
	k.expected.Endings[name+".game"] = json.RawMessage(testserver.JSON(whole.View(engine.Referee)))

	// Under some house rules a few moves can end the game. Another is then begun, and has fewer.
	for moves := 8; ; moves-- {
		g := k.start(whole.After(min(60, whole.Moves()/8)).Record())
		for made := 0; g.View().ToMove != nil || g.View().Dice != nil; made++ {
			seat, move := k.anyMove(g)
			if made == moves {
				k.addNextRequest(g, seat, "moves", move)
				return
			}
			g.Post(seat, "moves", move).Is(200)
		}
	}
}

func (k *fixtureWriter) boardWithAQuestionOpen(board *fakedevice.Device) {
	k.Helper()
	g := k.start(`{"game": "sixgods", "hardware": true, "options": {"first": "light"}, "names": {"light": "Ada"}}`)
	g.Until("the board's first reading", testserver.BoardIsRead)
	h := &fakedevice.PegMover{Device: board, Holes: pegs.NoPegs, Barrier: board.Press("no")}
	h.Move("place light lyssa", "place dark grenth", "place light dwayna", "remove light dwayna")
	question := g.Until("a question", func(view bridge.View) bool { return view.Question != nil }).Question
	k.addNextRequest(g, "light", "answer", testserver.JSON(map[string]int{"question": question.ID, "answer": 0}))
}

func (k *fixtureWriter) aCorrectedHole(board *fakedevice.Device) {
	k.Helper()
	g := k.start(`{"game": "sixgods", "options": {"first": "light"}}`)
	board.ShowPegs("")
	k.Call(k.Key, "PUT", "/api/v1/hardware/devices/B0A4D002", testserver.JSON(map[string]string{"game": g.ID})).Is(200)
	g.Until("the board's first reading", testserver.BoardIsRead)
	board.ShowPegs("G")
	g.Until("a warning", func(view bridge.View) bool { return view.Warning != "" })
	g.Play("place light grenth").Post("dark", "misread", `{"hole": 0, "was": "G", "really": "g"}`).Is(200, `"misread"`)
	k.addNextRequest(g, "dark", "moves", `{"move": "place lyssa"}`)
}

func (k *fixtureWriter) throws(cauldron *fakedevice.Device) {
	k.Helper()
	g := k.start(samplegames.Spellbook)
	k.Call(k.Key, "PUT", "/api/v1/hardware/devices/C0FFEE01", testserver.JSON(map[string]string{"game": g.ID})).Is(200)
	cauldron.Roll("black 3 4")
	g.AmendRoll("north", int(g.View().LastRoll.Number), `{"faces": [3, 5]}`).Is(200)
	cauldron.Roll("white 6")
	stray := testserver.Decode[bridge.Roll](k.Call(k.Key, "POST", "/api/v1/rolls", `{"faces": [1, 1]}`).Is(201))
	g.AmendRoll("north", int(stray.Number), `{"disowned": true}`).Is(200)
	k.addNextRequest(g, "north", "moves", `{"move": "end"}`)
}

func (k *fixtureWriter) aPhotoAndATotal() {
	k.Helper()
	g := k.start(samplegames.Spellbook)
	pad := "version=0&after=0&game=" + g.ID
	address := g.PostPhoto(g.Tokens["north"], pad, dicerenders.Named("two-black.jpg").JPEG).Is(303).Header.Get("Location")
	g.PostForm(g.Tokens["north"], address+"&shows=22", "").Is(303)
	if !g.View().LastRoll.Picture {
		k.Fatal("the photo's roll has no picture")
	}
	k.addNextRequest(g, "north", "moves", `{"move": "end"}`)
	k.start(samplegames.GoodVsBadDealt(0, "extension", "teleport", "negation", "goodness") + "done\nroll total 4\n")
}

func (k *fixtureWriter) secretsWithRequestsWaiting() {
	k.Helper()
	g := k.start(samplegames.GemGuardian).PlayAs("north", "hide bow", "roll 2 2", "roll 1", "move sword d17", "cast invisibility on sword", "end").
		PlayAs("south", "roll 1 1", "roll 1", "end").PlayAs("north", "roll 1 1", "roll 2", "move axe c17", "move sword c16")
	g.Post("south", "undo", "").Is(202)
	g.Call(k.Key, "POST", g.Path+"/seats/south", `{"takeOver": true}`).Is(202)
	k.addNextRequest(g, "north", "consent", `{"agree": true}`)
}

func (k *fixtureWriter) coachedWithHintsAndARematch() {
	k.Helper()
	g := k.add(k.Create(samplegames.SixGodsNearlyWon))
	g.Tokens["light"] = g.Sit("light", `{"name": "Ben"}`)
	g.Call(g.Tokens["light"], "PUT", g.Path+"/seats/dark/coach", `{"strength": "steady"}`).Is(200)
	g.Call(g.Tokens["light"], "PUT", g.Path+"/hints/consent", `{"agree": true}`).Is(200)
	g.Post("light", "hints", "").Is(200)
	g.Play("place lyssa")
	next := k.add(k.GameAt(testserver.Decode[bridge.View](g.Post("light", "rematch", "").Is(201)).ID))
	next.Tokens = g.Tokens
	next.Until("the coach's win", testserver.AtVersion(1))

	g = k.add(k.Create(`{"game": "sixgods", "options": {"first": "dark"}, "coach": {"dark": "gentle"}}`))
	g.Tokens["light"] = g.Sit("light", "")
	g.Until("the coach's first move", testserver.AtVersion(1))
	seat, move := k.anyMove(g)
	k.addNextRequest(g, seat, "moves", move)
}

func (k *fixtureWriter) virtualWithATeamAndAnUndo() {
	k.Helper()
	g := k.start(`{"game": "sixgods", "virtual": true, "options": {"first": "light"}}`)
	invite := g.Post("dark", "seats/dark/invite", "").Is(200).Body
	g.Tokens["teammate"] = g.Sit("dark", string(invite))
	g.Post("light", "virtual/holes", `{"hole": 0, "peg": "g"}`).Is(200)
	g.Until("the peg", testserver.AtVersion(1))
	g.Play("place kormir").Post("dark", "undo", "").Is(200)
	k.addNextRequest(g, "teammate", "moves", `{"move": "place lyssa"}`)
}

func (k *fixtureWriter) realPiecesAndPrintedCards() {
	k.Helper()
	g := k.start(`{"game": "goodvsbad", "options": {"players": "2", "pause": "0"}, "printedCards": true, "realPieces": true}`)
	for _, seat := range []string{"sun", "moon"} {
		g.PlayAs(seat, slices.Repeat([]string{"buy might", "buy agility", "buy smarts"}, 3)...).PlayAs(seat, "keep")
	}
	g.PlayAs("sun", "draw pony").Post("sun", "undo", "").Is(200)
	g.PlayAs("sun", "draw horse")
	k.addNextRequest(g, "sun", "moves", `{"move": "draw negation"}`)
}

func (k *fixtureWriter) aCameraOverABoard() {
	k.Helper()
	page := fakecamera.UsualPage()
	webcam := fakecamera.New(k, fakecamera.ClipRate, page.Showing(pegs.NoCounters))
	k.Flags = []string{webcam.BoardFlag()}
	k.Restart()
	camera := k.AwaitCamera("the camera", testserver.CameraIsIdle)
	g := k.start(samplegames.SixGodsWithBoard)
	g.Until("the board's first reading", testserver.BoardIsRead)
	webcam.Hold(page.Showing("l" + pegs.NoCounters[1:]))
	g.Until("the counter", testserver.AtVersion(1))
	k.Eventually("what the camera has learned to be kept", func() bool {
		return k.QueryDatabase(`SELECT count(*) FROM settings WHERE name = ? AND value LIKE '%"light":true%'`, "camera "+camera.Serial) == 1
	})
	k.addNextRequest(g, "dark", "moves", `{"move": "place lyssa"}`)
}

// recordAnswer keeps every page of an answer.
func (k *fixtureWriter) recordAnswer(token, path string) {
	k.Helper()
	for path != "" {
		answer := k.Call(token, "GET", path, "").Is(200)
		k.expected.Answers = append(k.expected.Answers, keptAnswer{token, path, answer.Body})
		path = testserver.Decode[struct{ Next string }](answer).Next
	}
}

func (k *fixtureWriter) recordAnswers() {
	k.Helper()
	k.recordAnswer(k.Key, "/api/v1/games")
	k.recordAnswer(k.Key, "/api/v1/rolls")
	for _, g := range k.games {
		k.recordAnswer(k.Key, g.Path)
		for _, token := range g.Tokens {
			k.recordAnswer(token, g.Path)
			k.recordAnswer(token, g.Path+"/log")
		}
	}
}

func TestWhatThisBuildStoresCanBeKept(t *testing.T) {
	t.Parallel()
	board, cauldron := fakedevice.NewBoard(t), fakedevice.New(t, "cauldron", "C0FFEE01")
	secondBoard := fakedevice.New(t, "board", "B0A4D002")
	k := &fixtureWriter{Server: testserver.StartBinary(t, "--serial", board.Path, "--serial", secondBoard.Path, "--serial", cauldron.Path), random: rand.New(rand.NewPCG(9, 9))}
	if k.folder = t.TempDir(); *keepAs != "" {
		k.folder = filepath.Join(keptFolder, *keepAs)
		expect.NoError(t, os.Mkdir(k.folder, 0o700))
	}
	k.expected = expectations{Key: k.Key, Endings: map[string]json.RawMessage{}}
	for _, info := range engine.Games() {
		k.wholeAndPart(info.ID, info.ID, map[string]map[string]string{"goodvsbad": {"players": "3", "pause": "0"}}[info.ID])
	}
	k.aCorrectedHole(secondBoard)
	k.boardWithAQuestionOpen(board)
	k.throws(cauldron)
	k.aPhotoAndATotal()
	k.secretsWithRequestsWaiting()
	k.coachedWithHintsAndARematch()
	k.virtualWithATeamAndAnUndo()
	k.realPiecesAndPrintedCards()
	k.aCameraOverABoard()
	k.aPausedCoach()
	k.gamesWithRulesOfTheirOwn()
	k.agreedPositions()
	k.aWinThatAlliesShare()
	paths := slices.Concat(k.playersAndADeletedGame(), k.anEventUnderWay(), k.filesOnTheShelf())

	// The answers are those of a start with no devices, which is how they will be asked for again.
	k.Flags = nil
	k.Kill()
	k.anOwnBoard()
	k.Start()
	k.aHostAndAWatchLink()
	k.recordAnswers()
	for _, path := range paths {
		k.recordAnswer(k.Key, path)
	}
	k.Stop()
	copyData(t, k.Dir, k.folder)
	expect.NoError(t, os.WriteFile(filepath.Join(k.folder, "testimony.json"), []byte(testserver.JSON(k.expected)+"\n"), 0o600))
	opensWhole(t, k.folder, k.expected)
}
