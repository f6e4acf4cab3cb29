package screen

import (
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// recentGames is as many as the bridge lists without reading the disk.
const recentGames = 200

// RecentGames returns the latest games, newest first, without those that are known to be damaged.
func (s *Site) RecentGames() ([]bridge.Summary, error) {
	games, err := s.Bridge.Games(0, recentGames)
	return slices.DeleteFunc(games, func(game bridge.Summary) bool { return game.Damaged }), err
}

// GamesUnderWay returns the unfinished games among the latest: those that were started for the table, and then imports. It has no trials,
// and none that an event has gone on without.
func (s *Site) GamesUnderWay() ([]bridge.Summary, error) {
	games, err := s.RecentGames()
	return s.WithoutSettled(UnderWay(games)), err
}

// UnderWay picks and orders the games of a list as GamesUnderWay does, but asks no event about them.
func UnderWay(games []bridge.Summary) []bridge.Summary {
	var started, imported []bridge.Summary
	for _, game := range games {
		switch {
		case game.Over || game.Trial:
		case game.Imported:
			imported = append(imported, game)
		default:
			started = append(started, game)
		}
	}
	return append(started, imported...)
}

// LookUpGame returns the description and the kit of the game that an address names, such as "sixgods".
func (s *Site) LookUpGame(game string) (engine.Info, *ui.Kit, error) {
	info, err := engine.Lookup(game)
	if err != nil {
		return info, nil, web.Refuse(http.StatusNotFound, "Pegwarden cannot open that page, because %v.", err)
	}
	return info, s.Kits.For(info.ID), nil
}

// Scene returns a table's game as the caller sees it.
func (s *Site) Scene(c echo.Context, table *bridge.Table) ui.Scene {
	return s.SceneOf(c, table.View(web.Token(c)))
}

// SceneOf returns a view as it is drawn for the caller.
func (s *Site) SceneOf(c echo.Context, view bridge.View) ui.Scene {
	scene := s.Kits.Scene(web.ViewFor(c, view))
	scene.Watching, scene.Hosted = web.IsWatcher(c), s.Bridge.Roles().Hosted
	return scene
}

// SceneFor is Scene for a table's ID. It returns nil for an empty one.
func (s *Site) SceneFor(c echo.Context, id string) (*ui.Scene, error) {
	if id == "" {
		return nil, nil
	}
	table, err := s.Bridge.Table(id)
	if err != nil {
		return nil, err
	}
	return new(s.Scene(c, table)), nil
}

// ShowGame is ShowLive for a page that follows one game.
func (s *Site) ShowGame(c echo.Context, screen string, table *bridge.Table, draw func(ui.Scene) templ.Component) error {
	game := table.View("").Game
	page := Page{Screen: screen, Title: ui.GameTitle(game), Kits: ui.Kits{s.Kits.For(game)}}
	watch := func(ctx context.Context) <-chan bridge.View { return table.Watch(ctx, web.Token(c)) }
	return ShowLive(s, c, page, watch, func(view bridge.View) (templ.Component, error) { return draw(s.SceneOf(c, view)), nil })
}
