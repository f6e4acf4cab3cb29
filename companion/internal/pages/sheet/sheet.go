// Package sheet is a game's reference sheet: as a page, as a file to save, and as a part of other screens.
package sheet

import (
	"context"
	"fmt"
	"io"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/sheet/:game", h.show)
	site.Get("/sheet/:game/download", h.download)
}

// sheetData is a game's sheet, with the start of the game whose board it prints.
type sheetData struct {
	info  engine.Info
	kit   *ui.Kit
	start engine.View
	// query names the game under way that the board is from, if any.
	query string
}

func (d sheetData) page() screen.Page {
	return screen.Page{Screen: "sheet", Title: d.info.Title, Kits: ui.Kits{d.kit}}
}

func (d sheetData) writeStandalone(ctx context.Context, w io.Writer) error {
	return screen.Standalone(d.page(), "search.js", printable(d)).Render(ctx, w)
}

// Write writes a game's sheet as a page that needs no other file.
func Write(ctx context.Context, w io.Writer, kit *ui.Kit, game *engine.Game) error {
	info, err := engine.Lookup(game.ID())
	if err != nil {
		return err
	}
	return sheetData{info: info, kit: kit, start: game.After(0).View(engine.Spectator)}.writeStandalone(ctx, w)
}

func (h handlers) sheetFor(c echo.Context) (sheet sheetData, err error) {
	if sheet.info, sheet.kit, err = h.LookUpGame(c.Param("game")); err != nil {
		return sheet, err
	}
	if table, err := h.Bridge.Table(c.QueryParam("of")); err == nil && table.View("").Game == sheet.info.ID {
		sheet.start, _ = table.View("").After(0)
		sheet.query = "?of=" + table.ID()
		return sheet, nil
	}
	game, err := engine.Start(sheet.info.ID, nil)
	if err == nil {
		sheet.start = game.View(engine.Spectator)
	}
	return sheet, err
}

func (h handlers) show(c echo.Context) error {
	sheet, err := h.sheetFor(c)
	if err != nil {
		return err
	}
	return screen.Show(c, sheet.page(), sheetPage(sheet))
}

func (h handlers) download(c echo.Context) error {
	sheet, err := h.sheetFor(c)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	c.Response().Header().Set(echo.HeaderContentDisposition, fmt.Sprintf(`attachment; filename="%s-sheet.html"`, sheet.info.ID))
	return sheet.writeStandalone(c.Request().Context(), c.Response())
}
