// Package sheet is a game's reference sheet: as a page, as a file to save, and as a part of other screens.
package sheet

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/sheet/:game", h.withSheet(show), web.Watchers)
	site.Get("/sheet/:game/entries", h.withSheet(showEntries), web.Watchers)
	site.Get("/sheet/:game/download", h.withSheet(download), web.Watchers)
}

// sheetData is a game's sheet, as a page of its own.
type sheetData struct {
	ui.Rulebook
	kit *ui.Kit
	// table is the ID of the game whose options and board it shows, if any.
	table string
	// Without a table, chosen has the options that it is for: the number of players, or those of an edition.
	chosen map[string]string
}

func (d sheetData) page() screen.Page {
	return screen.Page{Screen: "sheet", Title: d.Info.Title, Kits: ui.Kits{d.kit}}
}

// path returns the address of this very sheet, or of a form of it such as "/download".
func (d sheetData) path(suffix string) string {
	if d.table != "" {
		return d.pathWith(suffix, map[string]string{"of": d.table})
	}
	return d.pathWith(suffix, d.chosen)
}

func (d sheetData) pathWith(suffix string, parameters map[string]string) string {
	query := url.Values{}
	for key, value := range parameters {
		query.Set(key, value)
	}
	return (&url.URL{Path: ui.SheetPath(d.Info.ID, "") + suffix, RawQuery: query.Encode()}).String()
}

func (d sheetData) writeStandalone(ctx context.Context, w io.Writer) error {
	return screen.Standalone(d.page(), "search.js", printable(d, "")).Render(ctx, w)
}

// Write writes a game's sheet as a page that needs no other file.
func Write(ctx context.Context, w io.Writer, kit *ui.Kit, game *engine.Game) error {
	info, err := engine.Lookup(game.ID())
	if err != nil {
		return err
	}
	book := ui.Rulebook{Info: info, View: game.After(0).View(engine.Spectator)}
	// Whoever has chosen no option wants the sheet that describes them all.
	if usual, err := engine.Start(info.ID, nil); err != nil || !maps.Equal(usual.Options(), game.Options()) {
		book.Options = game.Options()
	}
	return sheetData{Rulebook: book, kit: kit}.writeStandalone(ctx, w)
}

func (h handlers) withSheet(handle func(echo.Context, sheetData) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		sheet, err := h.sheetFor(c)
		if err != nil {
			return err
		}
		return handle(c, sheet)
	}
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
	sheet.chosen = map[string]string{}
	for _, edition := range sheet.kit.Editions {
		for key := range edition.Options {
			if value := c.QueryParam(key); value != "" {
				sheet.chosen[key] = value
			}
		}
	}
	if count := ui.OptionWithRole(sheet.Info, engine.RoleSeatCount); count != nil {
		players := cmp.Or(c.QueryParam("players"), count.Default)
		if !slices.Contains(count.Choices, players) {
			return sheet, web.Refuse(http.StatusNotFound, "%s is for %d to %d players.", sheet.Info.Title, count.Min, count.Max)
		}
		sheet.chosen[count.Key] = players
	}
	game, err := engine.Start(sheet.Info.ID, sheet.chosen)
	if err != nil {
		return sheet, web.Refuse(http.StatusNotFound, "There are no such rules: %v.", err)
	}
	sheet.View = game.View(engine.Spectator)
	return sheet, nil
}

func show(c echo.Context, sheet sheetData) error {
	if part := c.QueryParam("only"); part != "" && sheet.kit.Paper != nil {
		return screen.Show(c, sheet.page(), paperPage(sheet, part))
	}
	return screen.Show(c, sheet.page(), sheetPage(sheet, c.QueryParam("find")))
}

// showEntries answers the script that explains a game's words, which has no use for the printed kit.
func showEntries(c echo.Context, sheet sheetData) error {
	return screen.Show(c, sheet.page(), body(sheet.Rulebook, sheet.kit, ""))
}

func download(c echo.Context, sheet sheetData) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	c.Response().Header().Set(echo.HeaderContentDisposition, fmt.Sprintf(`attachment; filename="%s-sheet.html"`, sheet.Info.ID))
	return sheet.writeStandalone(c.Request().Context(), c.Response())
}
