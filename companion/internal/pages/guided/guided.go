// Package guided is the guided first games. Each is a fixed story, shown on the game's own page under a guide.
//
// No table is made, and nothing is stored but a cookie with the learner's place. Every form's address names the place
// that it was drawn for, and its answer depends on nothing else, so one that is sent twice leads to the same place twice.
package guided

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/game"
	"github.com/pegwarden/pegwarden/companion/internal/pages/gamelog"
	"github.com/pegwarden/pegwarden/companion/internal/pages/replay"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// placeSetting names the cookie with the learner's place. Each game has its own, as the cookie's path is the game's.
const placeSetting = "guided"

func pathOf(game string) string { return "/learn/" + game }

// handlers serves one guided game.
type handlers struct {
	*screen.Site
	kit *ui.Kit
	// story plays the script when it is first wanted, which keeps that out of the program's start.
	story func() (*story, error)
}

// Route adds the routes of a game's guided game, given its script, and links to it from the game's card on the home page.
func Route(site *screen.Site, game, script string) {
	h := handlers{site, site.Kits.For(game), sync.OnceValues(func() (*story, error) { return readStory(script) })}
	h.kit.HomeLinks = homeLink(game)
	site.Get(pathOf(game), h.show)
	atPlace := pathOf(game) + "/:place"
	site.Get(atPlace, h.withPlace(h.jump))
	site.PostForm(atPlace, h.withPlace(h.goTo))
	site.PostForm(atPlace+"/move", h.withPlace(h.move))
	site.PostForm(atPlace+"/dice", h.withPlace(h.dice))
	site.Get(atPlace+"/moves", h.withPlace(h.allMoves))
	site.Get(atPlace+"/log", h.withPlace(h.earlierMoves))
	site.Get(atPlace+"/replay", h.withPlace(h.replay))
}

// moment is a story at one of its places.
type moment struct {
	*story
	at int
	// correction says why the learner's last move was not made.
	correction string
}

func (m moment) place() place { return m.places[m.at] }

func (m moment) pathTo(place int) string { return fmt.Sprint(pathOf(m.Game), "/", place) }

// momentAt returns the moment at a place that an address or a cookie names, and whether there is one.
func (s *story) momentAt(written string) (moment, bool) {
	at, err := strconv.Atoi(written)
	if err != nil || at < 0 || at >= len(s.places) {
		return moment{story: s}, false
	}
	return moment{story: s, at: at}, true
}

func (h handlers) withPlace(handle func(echo.Context, moment) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		story, err := h.story()
		if err != nil {
			return err
		}
		m, found := story.momentAt(c.Param("place"))
		if !found {
			return web.Refuse(http.StatusNotFound, "This guided game has no such step.")
		}
		return handle(c, m)
	}
}

func (h handlers) page(name string) screen.Page {
	return screen.Page{Screen: name, Title: "Learn " + ui.GameTitle(h.kit.Game), Kits: ui.Kits{h.kit}}
}

func (h handlers) scene(m moment) (ui.Scene, error) {
	view, err := bridge.ViewOf(m.place().game, m.Seat)
	if err != nil {
		return ui.Scene{}, err
	}
	s := h.Kits.Scene(view)
	s.Guide = &ui.Guide{Path: m.pathTo(m.at), Top: guide(m), Menu: menu(m)}
	return s, nil
}

// show takes a spoilt cookie as no progress.
func (h handlers) show(c echo.Context) error {
	story, err := h.story()
	if err != nil {
		return err
	}
	m, begun := story.momentAt(screen.Preference(c, placeSetting))
	if !begun && story.Warning != "" && !screen.WantsStream(c) {
		return screen.Show(c, screen.Page{Screen: "guided", Title: h.page("").Title}, warningPage(m))
	}
	return h.draw(c, m)
}

// draw answers with a live page, though nothing changes by itself: the script gets the Rules tab by opening a stream.
func (h handlers) draw(c echo.Context, m moment) error {
	s, err := h.scene(m)
	if err != nil {
		return err
	}
	once := func(ctx context.Context) <-chan ui.Scene {
		scenes := make(chan ui.Scene, 1)
		scenes <- s
		context.AfterFunc(ctx, func() { close(scenes) })
		return scenes
	}
	return screen.ShowLive(h.Site, c, h.page("guided"), once, func(s ui.Scene) (templ.Component, error) { return game.Body(c, s), nil })
}

// jump keeps a place, and leads to the game's own address, so that a reload shows wherever the learner has got to since.
func (h handlers) jump(c echo.Context, m moment) error {
	keepPlace(c, m)
	return screen.Redirect(c, pathOf(m.Game))
}

func keepPlace(c echo.Context, m moment) {
	c.SetCookie(&http.Cookie{
		Name: "pegwarden_" + placeSetting, Value: strconv.Itoa(m.at), Path: pathOf(m.Game), MaxAge: web.CookieAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

// isOnGamePage reports whether the answer to a form will be drawn in place, on the game's own page.
func isOnGamePage(c echo.Context) bool { return screen.FromScript(c) && !screen.IsTrue(c, "back") }

func (h handlers) goTo(c echo.Context, m moment) error {
	if !isOnGamePage(c) {
		return h.jump(c, m)
	}
	keepPlace(c, m)
	return h.draw(c, m)
}

// move leaves out the form's note, so that a name which the learner types does not count as leaving the story.
func (h handlers) move(c echo.Context, m moment) error {
	return h.try(c, m, strings.Join(c.Request().PostForm["move"], " "))
}

func (h handlers) dice(c echo.Context, m moment) error {
	roll := engine.Notation{Kind: engine.MoveRoll}
	for _, digit := range strings.Join(c.Request().PostForm["faces"], "") {
		roll.Faces = append(roll.Faces, int(digit-'0'))
	}
	if len(roll.Faces) == 0 {
		return web.Refuse(http.StatusUnprocessableEntity, "Tap the face that each die shows.")
	}
	return h.try(c, m, roll.String())
}

func (h handlers) try(c echo.Context, m moment, move string) (err error) {
	switch m.correction, err = m.place().judge(m.Seat, move); {
	case err != nil:
		return web.Refuse(http.StatusUnprocessableEntity, "%s", ui.Reason(err))
	case m.correction == "":
		m.at++
		return h.goTo(c, m)
	case screen.FromScript(c) && !isOnGamePage(c):
		return web.Refuse(http.StatusUnprocessableEntity, "%s", m.correction)
	default:
		return h.draw(c, m)
	}
}

func (h handlers) allMoves(c echo.Context, m moment) error {
	s, err := h.scene(m)
	if err != nil {
		return err
	}
	return screen.Show(c, h.page("game"), game.AllMovesBody(s))
}

func (h handlers) earlierMoves(c echo.Context, m moment) error {
	return h.showNumbered(c, m, "gamelog", "before", gamelog.EarlierBody)
}

func (h handlers) replay(c echo.Context, m moment) error {
	return h.showNumbered(c, m, "replay", "move", replay.Body)
}

// showNumbered shows another screen, which is drawn from the scene and from one number in the query.
func (h handlers) showNumbered(c echo.Context, m moment, name, field string, body func(ui.Scene, int) templ.Component) error {
	number, err := web.Number(c, field, 0)
	if err != nil {
		return err
	}
	s, err := h.scene(m)
	if err != nil {
		return err
	}
	return screen.Show(c, h.page(name), body(s, number))
}
