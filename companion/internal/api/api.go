// Package api is the JSON API. openapi.yaml describes it, and a test keeps the two alike.
package api

import (
	"bytes"
	"cmp"
	_ "embed" // for the OpenAPI file
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/web"
)

//go:embed openapi.yaml
var openAPIFile []byte

const (
	root = "/api/v1"
	// pageSize is the most items in one page of a list.
	pageSize = 200
)

type api struct {
	*web.Site
	router *echo.Echo
}

// add adds a route under root. Unless who says otherwise, it is for every player and no watcher.
func (a api) add(method, path string, handle echo.HandlerFunc, who ...web.Access) {
	a.router.Add(method, root+path, handle, a.Require(who...))
}

// Route adds the API's routes.
func Route(router *echo.Echo, site *web.Site) {
	a := api{site, router}
	router.GET("/healthz", func(c echo.Context) error { return c.JSON(http.StatusOK, map[string]string{"status": "ready"}) })

	a.add(http.MethodGet, "/openapi.yaml", func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", openAPIFile) }, web.Watchers)
	a.add(http.MethodPost, "/games", a.create)
	a.add(http.MethodGet, "/games", a.listGames, web.Watchers)
	a.add(http.MethodGet, "/games/:id", a.WithTable(view), web.Watchers)
	a.add(http.MethodGet, "/games/:id/events", a.WithTable(a.events), web.Watchers)
	a.add(http.MethodGet, "/games/:id/record", a.WithTable(web.SendRecord), web.Watchers)
	a.add(http.MethodGet, "/games/:id/log", a.WithTable(log), web.Watchers)
	a.add(http.MethodPost, "/games/:id/rematch", a.WithTable(rematch))
	a.routeTidying()
	a.routePlayers()

	a.add(http.MethodPost, "/games/:id/seats/:seat", a.WithTable(sit))
	a.add(http.MethodPatch, "/games/:id/seats/:seat", a.WithTable(rename))
	a.add(http.MethodDelete, "/games/:id/seats/:seat", a.WithTable(leave))
	a.add(http.MethodPost, "/games/:id/seats/:seat/invite", a.WithTable(invite))
	a.add(http.MethodPost, "/games/:id/claim", a.WithTable(settleClaim))

	a.routeHost()

	a.add(http.MethodPost, "/games/:id/moves", a.WithTable(move))
	a.add(http.MethodPost, "/games/:id/undo", a.WithTable(undo))
	a.add(http.MethodPost, "/games/:id/consent", a.WithTable(consent))
	a.add(http.MethodPost, "/games/:id/answer", a.WithTable(answer))
	a.add(http.MethodPut, "/games/:id/printed-cards", a.WithTable(usePrintedCards))
	a.add(http.MethodPost, "/games/:id/misread", a.WithTable(correctHole))

	a.add(http.MethodPut, "/games/:id/pieces", a.WithTable(useRealPieces))
	a.add(http.MethodPost, "/games/:id/pieces/match", a.WithTable(matchPieces))
	a.add(http.MethodPost, "/games/:id/pieces/later", a.WithTable(putOffPieces))

	a.add(http.MethodPut, "/games/:id/seats/:seat/coach", a.WithTable(seatCoach))
	a.add(http.MethodPut, "/games/:id/coach/pause", a.WithTable(pauseCoach))
	a.add(http.MethodPost, "/games/:id/coach/step", a.WithTable(stepCoach))
	a.add(http.MethodPut, "/games/:id/hints/consent", a.WithTable(allowHints))
	a.add(http.MethodPost, "/games/:id/hints", a.WithTable(hint))
	a.add(http.MethodGet, "/games/:id/review", a.WithTable(review))

	a.add(http.MethodPost, "/games/:id/virtual/holes", a.seatedIfHosted(setHole))
	a.add(http.MethodPost, "/games/:id/virtual/press", a.seatedIfHosted(press))
	a.add(http.MethodGet, "/hardware", a.hardware)
	a.add(http.MethodPut, "/hardware/devices/:serial", a.attach, web.ChangesDevices)
	a.add(http.MethodPost, "/hardware/ports", a.usePort, web.ChangesDevices)
	a.add(http.MethodGet, "/rolls", a.rolls)
	a.add(http.MethodGet, "/rolls.csv", a.SendRolls)
	a.add(http.MethodPost, "/rolls", a.throw)
	a.add(http.MethodPatch, "/rolls/:number", a.amend)
	a.add(http.MethodGet, "/rolls/:number/picture", a.SendRollPicture)

	a.routeEvents()
	a.routeShelf()
}

// readJSON decodes a JSON body, whatever type it claims. An empty one is the zero Body. An unknown
// field is refused: a misspelt "version" must not pass for none.
func readJSON[Body any](c echo.Context) (Body, error) { return readJSONUpTo[Body](c, web.MaxBody) }

func readJSONUpTo[Body any](c echo.Context, limit int64) (body Body, err error) {
	web.LimitBody(c, limit)
	data, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return body, web.BodyError(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&body)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return body, web.Refuse(http.StatusBadRequest, "The JSON has a %s where %q needs another type; see %s/openapi.yaml.", mismatch.Value, cmp.Or(mismatch.Field, "the body"), root)
	}
	if err == nil && decoder.More() {
		err = errors.New("there is more after the first value")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return body, web.Refuse(http.StatusBadRequest, "The body is not the JSON that this route takes: %.200v.", err)
	}
	return body, nil
}

func missingField(field string) error {
	return web.Refuse(http.StatusBadRequest, "The body needs %q.", field)
}
