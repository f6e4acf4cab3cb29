package dice

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/names"
)

// tableField is the query's parameter, and the phone's setting, that has the ID of a saved spell table.
const tableField = "spells"

// spellTable is the table by which a phone's Dice page names its throws.
type spellTable struct {
	// chosen has no ID for the game's own table. gone is true if the one that was asked for has been deleted.
	chosen  bridge.SavedFile
	gone    bool
	onShelf []bridge.SavedFile
	name    ui.ThrowNamer
	newPath string
	// caption says where the names come from. It is empty for the author's table.
	caption string
	// inGame is true if the table is a game's, which counts its spells' rounds and uses.
	inGame bool
}

// chosenTable returns the ID of the table that a phone wants, and remembers one that its link has asked for.
func chosenTable(c echo.Context) string {
	if !c.QueryParams().Has(tableField) {
		return screen.Preference(c, tableField)
	}
	id := c.QueryParam(tableField)
	// A page that was left open must not undo a later choice each time that it connects again.
	if !screen.WantsStream(c) {
		c.SetCookie(&http.Cookie{Name: "pegwarden_" + tableField, Value: url.QueryEscape(id), Path: "/dice", MaxAge: web.CookieAge, SameSite: http.SameSiteLaxMode})
	}
	return id
}

func (h handlers) spellTable(id string) (table spellTable, err error) {
	kit := h.Kits.NamingThrows()
	table.onShelf, err = h.Bridge.Shelf().List(kit.Game, kit.Throws.Option)
	if at := slices.IndexFunc(table.onShelf, func(file bridge.SavedFile) bool { return file.ID == id }); at >= 0 {
		table.chosen, table.caption = table.onShelf[at], "From “"+names.Shown(table.onShelf[at].Name)+"”"
	}
	table.gone, table.name, table.newPath = id != table.chosen.ID, kit.Throws.Under(table.chosen.Text), ui.NewFilePath(kit.Game, kit.Throws.Option)
	return table, err
}

// spellTableFor returns the table for a throw that is looked at from a game, or with no game from the Dice page.
func (h handlers) spellTableFor(c echo.Context, game string) (spellTable, error) {
	if game == "" {
		return h.spellTable(screen.Preference(c, tableField))
	}
	if s, err := h.SceneFor(c, game); err == nil && s.Kit.Throws.In != nil {
		if name := s.Kit.Throws.In(*s); name != nil {
			return spellTable{name: name, caption: "From this game's spell table", inGame: true}, nil
		}
	}
	return h.spellTable("")
}

// nameInLog returns what a throw in the log gave, or "". Only a phone that has chosen a table wants that of every throw.
func (t spellTable) nameInLog(roll bridge.Roll) string {
	if named, found := t.name(roll.Faces); found && t.chosen.ID != "" && !roll.Disowned {
		return named.Name
	}
	return ""
}
