package pages

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// logPerPage keeps the cost of an update the same however long the game is.
const logPerPage = 40

func (p pages) routeGame(get, post func(string, echo.HandlerFunc)) {
	get("/games/:id", p.atTable(p.game))
	get("/games/:id/screen", p.atTable(p.screen))
	get("/games/:id/moves", p.atTable(p.allMoves))
	get("/games/:id/seats", p.atTable(p.seats))
	get("/games/:id/invited", p.atTable(p.invited))
	get("/games/:id/log", p.atTable(p.olderLog))
	get("/games/:id/replay", p.atTable(p.replay))
	get("/games/:id/review", p.atTable(p.review))
	p.routeDice(get, post)
	for name, act := range actions {
		post("/games/:id/"+name, p.WithTable(act.handle))
	}
}

func sceneOf(view bridge.View) ui.Scene {
	info, _ := engine.Lookup(view.Game)
	return ui.Scene{View: view, Info: info, Kit: kits[view.Game]}
}

// showScene shows a page that follows one game.
func (p pages) showScene(c echo.Context, table *bridge.Table, draw func(ui.Scene) templ.Component) error {
	watch := func(ctx context.Context) <-chan bridge.View { return table.Watch(ctx, web.Token(c)) }
	return showLive(p, c, titleOf(table.View("").Game), watch, func(view bridge.View) (templ.Component, error) {
		return draw(sceneOf(view)), nil
	})
}

func (p pages) game(c echo.Context, table *bridge.Table) error {
	flipped := c.QueryParams().Has("coin")
	return p.showScene(c, table, func(s ui.Scene) templ.Component {
		return shared(func(ctx context.Context) ([]byte, error) {
			// Other phones wait on this rendering, so it must not end with this one's request.
			return s.Rendered(fmt.Sprint("game ", flipped), func() ([]byte, error) { return render(context.WithoutCancel(ctx), gamePage(s, flipped)) })
		})
	})
}

// publicScene is what the whole table may see, whatever seats the device holds.
func publicScene(c echo.Context, table *bridge.Table) ui.Scene {
	s := sceneOf(table.View(""))
	s.Speaks = table.View(web.Token(c)).Speaks
	return s
}

func (p pages) screen(c echo.Context, table *bridge.Table) error {
	way := p.invitationTo(c, "/games/"+table.ID())
	return p.showScene(c, table, func(ui.Scene) templ.Component { return screenPage(publicScene(c, table), way) })
}

// followLatest is a table screen that is set up once, and shows whichever game began last.
func (p pages) followLatest(c echo.Context) error {
	return p.showOverview(c, "Table screen", func() (templ.Component, error) {
		games, err := p.Bridge.Games(0, 1)
		if err != nil || len(games) == 0 {
			return emptyScreenPage(p.invitationTo(c, "/")), err
		}
		table, err := p.Bridge.Table(games[0].ID)
		if err != nil {
			return nil, err
		}
		return screenPage(publicScene(c, table), p.invitationTo(c, "/games/"+table.ID())), nil
	})
}

func (p pages) seats(c echo.Context, table *bridge.Table) error {
	return p.showScene(c, table, func(s ui.Scene) templ.Component {
		links := map[string]string{}
		for _, seat := range s.Held() {
			if code, err := table.Invite(web.Token(c), seat.Seat); err == nil {
				links[seat.Seat] = p.Link(c, s.Path("invited"), url.Values{"seat": {seat.Seat}, "invite": {code}})
			}
		}
		return seatsPage(s, links, p.invitationTo(c, s.Path("")))
	})
}

// invited asks before it seats anyone, since a link may be opened by a preview as well as by a person.
func (p pages) invited(c echo.Context, table *bridge.Table) error {
	return show(c, "Join a team", invitedPage(sceneOf(table.View(web.Token(c))), c.QueryParam("seat"), c.QueryParam("invite")))
}

func (p pages) olderLog(c echo.Context, table *bridge.Table) error {
	before, err := web.Number(c, "before", 0)
	if err != nil {
		return err
	}
	return show(c, "Log", olderLogPage(sceneOf(table.View(web.Token(c))), before))
}

func movesMade(s ui.Scene) int {
	if s.Last == nil {
		return 0
	}
	return s.Last.Number
}

func (p pages) replay(c echo.Context, table *bridge.Table) error {
	number, err := web.Number(c, "move", 0)
	if err != nil {
		return err
	}
	s := sceneOf(table.View(web.Token(c)))
	view, move := s.After(number)
	return show(c, "Replay", replayPage(s, view, move))
}

func replayPath(s ui.Scene, move int) string { return fmt.Sprint(s.Path("replay"), "?move=", move) }

// chapters groups a page of the log, which is newest first, into stories that each read from the top:
// one seat's moves in a row, or a series of rolls. Notes and moves taken back stand alone.
func chapters(entries []bridge.LogEntry) (all [][]bridge.LogEntry) {
	entries = slices.Clone(entries)
	for len(entries) > 0 {
		length := 1
		for length < len(entries) && sameChapter(entries[length], entries[length-1]) {
			length++
		}
		slices.Reverse(entries[:length])
		all, entries = append(all, entries[:length]), entries[length:]
	}
	return all
}

func sameChapter(one, other bridge.LogEntry) bool {
	return one.Move != nil && other.Move != nil && one.Undone == other.Undone && one.Move.Series == other.Move.Series &&
		(one.Move.Series > 0 || one.Move.Seat == other.Move.Seat)
}

// outcomeOf gives the events that sum up a series of rolls, and all that followed. There are none until it ends.
func outcomeOf(series []bridge.LogEntry) []engine.Event {
	events := series[len(series)-1].Move.Events
	if at := slices.IndexFunc(events, func(event engine.Event) bool { return event.Kind == "summary" }); at >= 0 {
		return events[at:]
	}
	return nil
}

// diceAreRead is true if a real cauldron or a camera reads the game's dice without help, so that the pad is seldom needed.
func diceAreRead(s ui.Scene) bool {
	return s.Unsure == nil && slices.ContainsFunc(s.Devices, func(device bridge.Device) bool { return readsDice(device) && device.Connected })
}

// attention changes when this phone is newly wanted, which is when it chimes.
func attention(s ui.Scene) string {
	switch {
	case s.Question != nil:
		return fmt.Sprint("question ", s.Question.ID)
	case s.Unsure != nil && len(s.Playing()) > 0:
		return "unsure " + s.Unsure.ID
	case s.Claim != nil && s.Holds(s.Claim.Seat):
		return "claim " + s.Claim.Tag
	case s.Help != nil && slices.ContainsFunc(s.Help.Awaiting, s.Holds):
		return "hints"
	case s.MyMove():
		return "move " + s.Mover()
	default:
		return ""
	}
}
