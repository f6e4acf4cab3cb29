package pocket_test

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

var wholeGames = flag.Bool("whole-games", false, "play the pocket app's games until they are won, and not for a few moves")

// shownGame is a game that a crawler plays through its forms.
type shownGame struct {
	*crawler
	table  *bridge.Table
	path   string
	info   engine.Info
	random *rand.Rand
	covers int
}

func (c *crawler) gameAt(path string) *shownGame {
	c.Helper()
	path, _, _ = strings.Cut(path, "?")
	table, err := c.bridge.Table(strings.TrimPrefix(path, "/games/"))
	expect.NoError(c, err)
	info, err := engine.Lookup(table.View("").Game)
	expect.NoError(c, err)
	g := &shownGame{crawler: c, table: table, path: path, info: info, random: rand.New(rand.NewPCG(1, 2))}
	if seats := g.view().Seats; slices.ContainsFunc(seats, func(seat bridge.Seat) bool { return !seat.Yours && seat.Coach == "" }) {
		c.Fatalf("a seat is left waiting: %+v", seats)
	}
	return g
}

func (g *shownGame) view() bridge.View { return g.table.View(g.token()) }

func (g *shownGame) move(text string) {
	g.Helper()
	g.post(g.path+"/move", "move="+url.QueryEscape(text))
}

func (g *shownGame) crawlOwnPages() {
	g.Helper()
	g.crawl(g.path, func(path string) bool {
		return strings.Contains(path, g.table.ID()) && !strings.HasPrefix(path, "/sheet")
	})
}

// awaitTurn lets the coach and the game's clock move, until the phone is wanted or the game is over.
func (g *shownGame) awaitTurn() bridge.View {
	g.Helper()
	for range 1000 {
		synctest.Wait()
		view := g.view()
		if view.ToMove == nil || view.Cover != "" {
			return view
		}
		mover := *view.ToMove
		if view.Dice != nil {
			mover = view.Dice.Seat
		}
		if view.Pause == 0 && slices.ContainsFunc(view.Seats, func(seat bridge.Seat) bool { return seat.Yours && seat.Seat == mover }) {
			return view
		}
		time.Sleep(time.Second)
	}
	g.Fatalf("the game waits for somebody who is not here: %+v", g.view())
	return bridge.View{}
}

// step does the next thing that the game asks of the phone, and reports whether the game goes on.
func (g *shownGame) step() bool {
	g.Helper()
	switch view := g.awaitTurn(); {
	case view.ToMove == nil:
		return false
	case view.Cover != "":
		if g.covers++; g.covers == 1 {
			g.says("Pass the phone to")
		}
		g.post(g.path+"/uncover", "seat="+view.Cover)
	case view.Dice != nil:
		g.move(engine.Notation{Kind: engine.MoveAppRoll}.String())
	case g.info.Purposeful && !g.info.Searched:
		g.post(g.path+"/hint", "")
		if help := g.view().Help; help == nil || help.Hint == nil {
			g.Fatalf("the hint waits for somebody: %+v", help)
		}
		g.move(g.view().Help.Hint.Move)
	default:
		g.move(view.Legal[g.random.IntN(len(view.Legal))])
	}
	return true
}

func (g *shownGame) says(text string) {
	g.Helper()
	if words, _ := g.read(g.path); !strings.Contains(words, text) {
		g.Errorf("the game's page does not say %q: %.600s", text, words)
	}
}

// play makes some moves, and reads a page now and then. With -whole-games it goes on to the end, if the game has one of its own.
func (g *shownGame) play() {
	g.Helper()
	steps, pageEvery := 16, 6
	if *wholeGames && (g.info.Purposeful || g.info.Searched) {
		steps, pageEvery = 20_000, 25
	}
	for i := 1; i <= steps && g.step(); i++ {
		if i%pageEvery == 0 {
			g.read(g.path)
		}
	}
	if view := g.view(); steps > 16 && view.Winner == nil {
		g.Errorf("nobody has won after %d moves", view.Last.Number)
	} else if steps > 16 {
		g.Logf("%s won after %d moves", *view.Winner, view.Last.Number)
	}
}

// playsToARematch also takes back a move, for which nobody else can be asked.
func (g *shownGame) playsToARematch() {
	g.Helper()
	g.play()
	before := g.awaitTurn()
	g.post(g.path+"/undo", "")
	if after := g.view(); after.UndoAskedBy != "" || after.Version == before.Version {
		g.Errorf("the undo waits for somebody: %+v", after)
	}
	g.crawlOwnPages()
	if g.view().ToMove != nil {
		g.move(engine.Notation{Kind: engine.MoveAbandon}.String())
	}
	g.says("Rematch")
	g.gameAt(g.post(g.path+"/rematch", "")).step()
}

func TestEveryGameIsPlayedOnOnePhoneAndAgainstTheCoach(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws a few hundred pages")
	}
	for _, info := range engine.Games() {
		t.Run(info.ID, func(t *testing.T) {
			withCrawler(t, func(c *crawler) {
				// An old form may still ask for a seat, or for consent.
				g := c.gameAt(c.post("/new/"+info.ID, "sit=none&consent=on"))
				g.playsToARematch()
				g.crawlOwnPages()
				if info.Secrets && *wholeGames && g.covers == 0 {
					c.Error("the phone was never covered")
				}
				if level := map[bool]engine.Strength{true: engine.Gentle, false: engine.Steady}[info.Searched]; info.Searched || info.Purposeful {
					c.gameAt(c.post("/new/"+info.ID, "coach="+string(level))).playsToARematch()
				}
				c.read(c.gameAt(c.post("/try", "game="+info.ID)).path)
			})
		})
	}
}

func (c *crawler) upload(path, field string, file []byte) string {
	c.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile(field, "file")
	expect.NoError(c, err)
	_, _ = part.Write(file)
	expect.NoError(c, form.Close())
	return c.leadsTo(c.send(http.MethodPost, crawledBase+path, form.FormDataContentType(), &body), path)
}

func TestNoPageOfThePocketAppLeadsToOrSpeaksOfWhatItLacks(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws every kind of page")
	}
	withCrawler(t, func(c *crawler) {
		g := c.gameAt(c.post("/new/sixgods", "name-light=Ada&name-dark=Ben"))
		g.play()
		g.move(engine.Notation{Kind: engine.MoveResign, Seat: "dark"}.String())
		c.post("/new/spellbook", "")
		c.post(c.gameAt(c.post("/new/spellbook", "")).path+"/delete", "")
		seen := c.upload("/dice/photos", "photo", dicerenders.Named("two-black.jpg").JPEG)
		c.read(seen)
		c.post(seen, "")

		read := c.crawl("/", func(string) bool { return true })
		for _, kind := range []string{"/learn/gemguardian", "/puzzles", "/players/one", "/shelf/new/", "/camera?game=", "/dice/", "/sheet/eyeoftheworld", "/games?state="} {
			if !slices.ContainsFunc(read, func(path string) bool { return strings.HasPrefix(path, kind) }) {
				c.Errorf("the crawl never came to %s, but only to %v", kind, read)
			}
		}
		for _, route := range []string{
			"GET /share", "GET /screen", "GET /events", "GET /host", "GET /hardware", "GET /api/v1/games", "GET /games/1/invited",
			"POST /games/1/leave", "POST /games/1/claim", "POST /games/1/hole", "POST /camera/start",
		} {
			if method, path, _ := strings.Cut(route, " "); c.hasRoute(method, path) {
				c.Errorf("the pocket app has the route %s", route)
			}
		}
	})
}

func TestAnOpenedGameFileIsPlayedOnAndASidePassesToTheCoachAndBack(t *testing.T) {
	withCrawler(t, func(c *crawler) {
		g := c.gameAt(c.upload("/games", "file", []byte("game: sixgods\n\nplace light grenth\n")))
		g.move("place dark kormir")
		if refused := c.tryPost(g.path+"/coach", "seat=light&strength=sleepy"); refused.Code == http.StatusSeeOther || !g.view().Seats[0].Yours {
			c.Errorf("a level that does not exist gives %d, and the seats %+v", refused.Code, g.view().Seats)
		}
		c.post(g.path+"/coach", "seat=light&strength="+string(engine.Gentle))
		if view := g.awaitTurn(); view.Last.Seat != "light" {
			c.Errorf("the coach has not moved: %+v", view.Last)
		}
		c.read(g.path + "/seats")
		if c.tryPost(g.path+"/coach", "seat=dark&strength="+string(engine.Gentle)); !g.view().Seats[1].Yours {
			c.Error("the phone has given up its last seat")
		}
		if c.post(g.path+"/sit", "seat=light&takeover=true"); !g.view().Seats[0].Yours {
			c.Errorf("the seats are %+v", g.view().Seats)
		}
	})
}

func TestTheCoachsSecretsCannotBeAskedFor(t *testing.T) {
	withCrawler(t, func(c *crawler) {
		g := c.gameAt(c.post("/new/gemguardian", "coach="+string(engine.Steady)))
		if answer := c.tryPost(g.path+"/sit", "takeover=true&seat="+g.view().Seats[1].Seat); answer.Code != http.StatusConflict || g.view().Claim != nil {
			c.Errorf("the answer is %d, and the claim %+v", answer.Code, g.view().Claim)
		}
	})
}

func TestTheCameraServesOnlyTheGameWhosePageSendsItsFrames(t *testing.T) {
	withCrawler(t, func(c *crawler) {
		first, second := c.gameAt(c.post("/new/spellbook", "")), c.gameAt(c.post("/new/spellbook", ""))
		frame := dicerenders.Named("empty-cloth.jpg").JPEG
		for _, game := range []string{first.table.ID(), second.table.ID(), "", first.table.ID()} {
			if answer := c.send(http.MethodPost, crawledBase+"/camera/frames?game="+game, "", bytes.NewReader(frame)); answer.Code != http.StatusNoContent {
				c.Fatalf("a frame is answered with %d: %s", answer.Code, answer.Body)
			}
			if view, err := c.bridge.CameraView(c.token()); err != nil || view.Device.Game != game {
				c.Errorf("after a frame for %q, the camera is %+v (%v)", game, view.Device, err)
			}
		}
		// It is lost by now, and the pages have their own words for that.
		time.Sleep(time.Minute)
		for _, path := range []string{first.path, "/dice", "/camera"} {
			if words, _ := c.read(path); strings.Contains(words, "not connected") {
				c.Errorf("%s says: %s", path, words)
			}
		}
		if c.post("/camera/stop?game="+first.table.ID(), ""); len(first.view().Devices) > 0 || len(first.view().Log(0, 10)) > 0 {
			c.Errorf("the game has %+v, and its log %+v", first.view().Devices, first.view().Log(0, 10))
		}
	})
}
