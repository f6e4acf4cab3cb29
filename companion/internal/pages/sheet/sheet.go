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

// sheetData is a game's sheet, as a page of its own.
type sheetData struct {
	ui.Rulebook
	kit *ui.Kit
	// table is the ID of the game whose options and board it shows, if any.
	table string
}

// address returns the address of a game's sheet, or of a file under it. The table may be empty.
func address(game, rest, table string) string {
	if table == "" {
		return "/sheet/" + game + rest
	}
	return "/sheet/" + game + rest + "?of=" + table
}

func (d sheetData) page() screen.Page {
	return screen.Page{Screen: "sheet", Title: d.Info.Title, Kits: ui.Kits{d.kit}}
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
	book := ui.Rulebook{Info: info, View: game.After(0).View(engine.Spectator), Options: game.Options()}
	return sheetData{Rulebook: book, kit: kit}.writeStandalone(ctx, w)
}

func (h handlers) sheetFor(c echo.Context) (sheet sheetData, err error) {
	if sheet.Info, sheet.kit, err = h.LookUpGame(c.Param("game")); err != nil {
		return sheet, err
	}
	if table, err := h.Bridge.Table(c.QueryParam("of")); err == nil && table.View("").Game == sheet.Info.ID {
		sheet.View, _ = table.View("").After(0)
		sheet.Options, sheet.table = table.View("").Options, table.ID()
		return sheet, nil
	}
	game, err := engine.Start(sheet.Info.ID, nil)
	if err == nil {
		sheet.View = game.View(engine.Spectator)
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
	c.Response().Header().Set(echo.HeaderContentDisposition, fmt.Sprintf(`attachment; filename="%s-sheet.html"`, sheet.Info.ID))
	return sheet.writeStandalone(c.Request().Context(), c.Response())
}
