package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
)

func (a api) hardware(c echo.Context) error { return c.JSON(http.StatusOK, a.Bridge.Hardware()) }

func (a api) attach(c echo.Context) error {
	body, err := readJSON[struct {
		Game *string `json:"game"`
	}](c)
	if err != nil {
		return err
	}
	if body.Game == nil {
		return missingField("game")
	}
	if err := a.Bridge.Attach(c.Param("serial"), *body.Game); err != nil {
		return err
	}
	return a.hardware(c)
}

func (a api) usePort(c echo.Context) error {
	body, err := readJSON[struct {
		Path string `json:"path"`
		Open *bool  `json:"open"`
	}](c)
	if err != nil {
		return err
	}
	if body.Open == nil {
		return missingField("open")
	}
	if err := a.Bridge.UsePort(body.Path, *body.Open); err != nil {
		return err
	}
	return a.hardware(c)
}

func setHole(c echo.Context, table *bridge.Table) error {
	body, err := readJSON[struct {
		Hole *int   `json:"hole"`
		Peg  string `json:"peg"`
	}](c)
	if err != nil {
		return err
	}
	if body.Hole == nil {
		return missingField("hole")
	}
	return respondWithView(c, table, table.SetHole(*body.Hole, body.Peg))
}

func press(c echo.Context, table *bridge.Table) error {
	body, err := readJSON[struct {
		Yes *bool `json:"yes"`
	}](c)
	if err != nil {
		return err
	}
	if body.Yes == nil {
		return missingField("yes")
	}
	return respondWithView(c, table, table.Press(*body.Yes))
}
