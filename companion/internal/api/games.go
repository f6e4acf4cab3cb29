package api

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

func (a api) create(c echo.Context) error {
	start := a.start
	if media, _, _ := mime.ParseMediaType(c.Request().Header.Get(echo.HeaderContentType)); media == echo.MIMETextPlain {
		start = a.importRecord
	}
	table, err := start(c)
	if err != nil {
		return err
	}
	return respondCreated(c, table)
}

func respondCreated(c echo.Context, table *bridge.Table) error {
	c.Response().Header().Set(echo.HeaderLocation, root+"/games/"+table.ID())
	return c.JSON(http.StatusCreated, table.View(web.Token(c)))
}

func (a api) start(c echo.Context) (*bridge.Table, error) {
	setup, err := readJSONUpTo[bridge.Setup](c, web.MaxSetup)
	if err != nil {
		return nil, err
	}
	return a.startFor(c, setup)
}

func (a api) importRecord(c echo.Context) (*bridge.Table, error) {
	web.LimitBody(c, engine.MaxRecordSize+engine.MaxEndingSize)
	text, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return nil, web.BodyError(err)
	}
	table, err := a.Bridge.Import(text)
	if _, unread := errors.AsType[*engine.RecordError](err); unread && len(text) > engine.MaxRecordSize {
		return nil, web.BodyError(&http.MaxBytesError{Limit: engine.MaxRecordSize})
	}
	return table, err
}

// respondWithPage answers with one page of a list, and the address of the next if this one is full.
func respondWithPage[Item any](c echo.Context, name string, items []Item, next func(last Item) string) error {
	if items == nil {
		items = []Item{} // or it would be null
	}
	body := map[string]any{name: items}
	if len(items) == pageSize {
		body["next"] = c.Request().URL.Path + "?" + next(items[pageSize-1])
	}
	return c.JSON(http.StatusOK, body)
}

func (a api) listGames(c echo.Context) error {
	filter, games, err := a.FindGames(c, pageSize)
	if err != nil {
		return err
	}
	return respondWithPage(c, "games", games, func(last bridge.Summary) string { return web.GamesQuery(filter, last.Number) })
}

func view(c echo.Context, table *bridge.Table) error {
	return sendView(c, http.StatusOK, table.View(web.Token(c)))
}

func (a api) events(c echo.Context, table *bridge.Table) error {
	views := table.Watch(c.Request().Context(), web.Token(c))
	return web.Stream(a.Site, c, false, views, func(view bridge.View) (*web.Event, error) {
		framed, err := frameView(c, view)
		return web.NewEvent(framed), err
	})
}

func log(c echo.Context, table *bridge.Table) error {
	before, err := web.Number(c, "before", 0)
	if err != nil {
		return err
	}
	entries := table.View(web.Token(c)).Log(before, pageSize)
	return respondWithPage(c, "log", entries, func(last bridge.LogEntry) string { return fmt.Sprint("before=", last.Entry) })
}

func rematch(c echo.Context, table *bridge.Table) error {
	next, err := table.Rematch(web.Token(c))
	if err != nil {
		return err
	}
	return respondCreated(c, next)
}
