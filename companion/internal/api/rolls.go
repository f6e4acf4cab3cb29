package api

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

func (a api) rolls(c echo.Context) error {
	after, err := web.Number(c, "after", 0)
	if err != nil {
		return err
	}
	rolls, err := a.Bridge.Rolls(int64(after), pageSize)
	if err != nil {
		return err
	}
	return respondWithPage(c, "rolls", rolls, func(last bridge.Roll) string { return fmt.Sprint("after=", last.Number) })
}

func (a api) throw(c echo.Context) error {
	body, err := readJSON[struct {
		Faces  []int  `json:"faces"`
		Colour string `json:"colour"`
		Game   string `json:"game"`
		After  *int64 `json:"after"`
	}](c)
	if err != nil {
		return err
	}
	roll, err := a.Throw(c, body.Game, body.Colour, body.Faces, *cmp.Or(body.After, new(int64(bridge.AnyVersion))))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, roll)
}

func (a api) amend(c echo.Context) error {
	number, err := strconv.ParseInt(c.Param("number"), 10, 64)
	if err != nil {
		return echo.ErrNotFound
	}
	body, err := readJSON[struct {
		Faces    []int `json:"faces"`
		Disowned bool  `json:"disowned"`
	}](c)
	var roll bridge.Roll
	switch {
	case err != nil:
	case body.Disowned == (body.Faces != nil):
		err = web.Refuse(http.StatusBadRequest, `The body needs either "faces", or "disowned": true.`)
	case body.Disowned:
		roll, err = a.Bridge.Disown(web.Token(c), number)
	default:
		roll, err = a.Bridge.Correct(web.Token(c), number, body.Faces)
	}
	if err != nil {
		return err
	}
	if roll.AwaitsConsent {
		return c.JSON(http.StatusAccepted, roll)
	}
	return c.JSON(http.StatusOK, roll)
}
