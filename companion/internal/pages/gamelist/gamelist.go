// Package gamelist is the list of all games, with their export, import and deletion.
package gamelist

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/names"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/games", h.list)
	site.Router.POST("/games", h.importGame, site.RequireKey, site.Once)
	site.Get("/games/:id/delete", h.askDelete)
	site.PostForm("/games/:id/delete", h.deleteGame)
	site.PostForm("/games/:id/restore", h.restoreGame)
	site.Router.Use(h.explainDeleted)
}

const gamesPerPage = 50

// listing is one page of the list, as one phone sees it.
type listing struct {
	filter bridge.GameFilter
	games  []bridge.Summary
	known  []string
	// justDeleted is the game that the phone has just deleted, if any.
	justDeleted *bridge.Summary
	mayDelete   func(bridge.Summary) bool
	inEvent     func(event, game string) screen.EventGame
}

func (l listing) isDeleted() bool { return l.filter.State == web.DeletedGames }

func (l listing) isFiltered() bool {
	return l.filter.Player != "" || l.filter.Game != "" || l.filter.State != "" && !l.isDeleted()
}

// states has the value and the label of each choice of state.
var states = [][2]string{{"", "Finished or not"}, {"playing", "Not finished"}, {"finished", "Finished, with a winner"}, {"abandoned", "Ended with no winner"}, {web.DeletedGames, "Deleted"}}

func (l listing) describeFilter() string {
	if !l.isFiltered() {
		return "Show only some games"
	}
	chosen := []string{names.Shown(l.filter.Player), ui.GameTitle(l.filter.Game)}
	for _, state := range states[1:] {
		if state[0] == l.filter.State {
			chosen = append(chosen, state[1])
		}
	}
	return "Showing only: " + strings.Join(slices.DeleteFunc(chosen, func(part string) bool { return part == "" }), " · ")
}

func (h handlers) list(c echo.Context) error {
	filter, games, err := h.FindGames(c, gamesPerPage)
	if err != nil {
		return err
	}
	list := listing{filter: filter, games: games, known: h.Bridge.KnownNames(), inEvent: h.EventGames()}
	list.mayDelete = func(game bridge.Summary) bool { return h.MayDelete(c, game) }
	if id := c.QueryParam("deleted"); id != "" {
		if game, err := h.Bridge.Summary(id); err == nil && !game.Removed.IsZero() && list.mayDelete(game) {
			list.justDeleted = &game
		}
	}
	return screen.Show(c, screen.Page{Screen: "gamelist", Title: "All games"}, listPage(list))
}

func (h handlers) importGame(c echo.Context) error {
	record, err := readUpload(c)
	if err != nil {
		return err
	}
	table, err := h.Bridge.Import(record)
	if err != nil {
		return err
	}
	if ui.InPocket(c.Request().Context()) {
		// No other phone will come to take a seat.
		for _, seat := range table.View("").Seats {
			if _, err := table.Sit(seat.Seat, bridge.Sitting{Token: web.Token(c)}); err != nil {
				return err
			}
		}
	}
	return screen.Redirect(c, "/games/"+table.ID())
}

// readUpload returns the file, or else the pasted text. It reads them as they come, so that nothing is written to a temporary file.
func readUpload(c echo.Context) ([]byte, error) {
	web.LimitBody(c, engine.MaxRecordSize+web.MaxBody)
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return nil, web.BodyError(err)
	}
	missing := web.Refuse(http.StatusBadRequest, "Choose a game file, or paste its text.")
	for {
		var text []byte
		part, err := parts.NextPart()
		if err == nil {
			text, err = io.ReadAll(part)
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil, missing
		case err != nil:
			return nil, web.BodyError(err)
		case len(text) > 0:
			return text, nil
		case part.FileName() != "":
			missing = web.Refuse(http.StatusBadRequest, "The file %.80q is empty. Choose another, or paste the text of a game file.", part.FileName())
		}
	}
}
