// Package gamelist is the list of all games, with their export and import.
package gamelist

import (
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/games", h.list)
	site.Router.POST("/games", h.importGame, site.RequireKey, site.Once)
}

const gamesPerPage = 50

func (h handlers) list(c echo.Context) error {
	before, err := web.Number(c, "before", 0)
	if err != nil {
		return err
	}
	games, err := h.Bridge.Games(int64(before), gamesPerPage)
	if err != nil {
		return err
	}
	return screen.Show(c, screen.Page{Screen: "gamelist", Title: "All games"}, listPage(games))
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
