package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

func seatCoach(c echo.Context, table *bridge.Table) error {
	body, err := readJSON[struct {
		Strength engine.Strength `json:"strength"`
	}](c)
	if err != nil {
		return err
	}
	return respondWithView(c, table, table.SeatCoach(web.Token(c), c.Param("seat"), body.Strength))
}

func allowHints(c echo.Context, table *bridge.Table) error {
	agree, err := readAgreement(c)
	if err != nil {
		return err
	}
	return viewResponder(c)(table.AllowHints(web.Token(c), agree))
}

func hint(c echo.Context, table *bridge.Table) error {
	body, err := readJSON[versionField](c)
	if err != nil {
		return err
	}
	return viewResponder(c)(table.Hint(c.Request().Context(), web.Token(c), body.version()))
}

func review(c echo.Context, table *bridge.Table) error {
	review, err := table.Review(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, review)
}
