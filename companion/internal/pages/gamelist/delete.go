package gamelist

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// daysKept is how long the bridge keeps a deleted game.
const daysKept = 30

func lastDay(game bridge.Summary) string {
	return game.Removed.AddDate(0, 0, daysKept).Local().Format("2 Jan 2006")
}

func (h handlers) askDelete(c echo.Context) error {
	game, err := h.GameToDelete(c)
	if err != nil {
		return err
	} else if !game.Removed.IsZero() {
		return h.showDeleted(c, http.StatusOK, game)
	}
	return screen.Show(c, screen.Page{Screen: "gamelist", Title: "Delete a game"}, deletePage(game, h.EventGames()(game.Event, game.ID)))
}

func (h handlers) deleteGame(c echo.Context) error {
	game, err := h.GameToDelete(c)
	if err == nil && game.Removed.IsZero() {
		err = h.Bridge.RemoveGame(game.ID)
	}
	if err != nil {
		return err
	}
	return screen.Redirect(c, "/games?deleted="+game.ID)
}

func (h handlers) restoreGame(c echo.Context) error {
	game, err := h.GameToDelete(c)
	if err == nil {
		err = h.Bridge.RestoreGame(game.ID)
	}
	if err != nil {
		return err
	}
	return screen.Redirect(c, "/games/"+game.ID)
}

// explainDeleted is middleware that shows what has become of a deleted game, in place of any of its pages. A page that was open
// when the game was deleted gets that by its stream, and would otherwise say for ever that it has no connection.
func (h handlers) explainDeleted(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := next(c)
		request := c.Request()
		if !errors.Is(err, bridge.ErrNotFound) || request.Method != http.MethodGet || !strings.HasPrefix(c.Path(), "/games/:id") || c.Response().Committed {
			return err
		}
		game, unknown := h.Bridge.Summary(c.Param("id"))
		switch {
		case unknown != nil || game.Removed.IsZero():
			return err
		case screen.WantsStream(c):
			page := deletedPage(game, h.MayDelete(c, game), web.IsWatcher(c))
			watch := func(ctx context.Context) <-chan templ.Component { return h.whileDeleted(ctx, game.ID, page) }
			return screen.ShowLive(h.Site, c, screen.Page{}, watch, func(page templ.Component) (templ.Component, error) { return page, nil })
		case screen.FromScript(c):
			return err
		default:
			return h.showDeleted(c, http.StatusNotFound, game)
		}
	}
}

func (h handlers) showDeleted(c echo.Context, status int, game bridge.Summary) error {
	return screen.ShowWithStatus(c, status, screen.Page{Screen: "gamelist", Title: "Deleted game"}, deletedPage(game, h.MayDelete(c, game), web.IsWatcher(c)))
}

// whileDeleted gives a page at once, and ends when the game has been brought back. The phone then asks again, and gets the game.
func (h handlers) whileDeleted(ctx context.Context, id string, page templ.Component) <-chan templ.Component {
	pages, changes := make(chan templ.Component, 1), h.Bridge.Changes(ctx)
	pages <- page
	go func() {
		defer close(pages)
		for open := true; open; _, open = <-changes {
			if game, err := h.Bridge.Summary(id); err == nil && game.Removed.IsZero() {
				return
			}
		}
	}()
	return pages
}
