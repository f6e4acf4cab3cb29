package seats

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

func sit(c echo.Context, table *bridge.Table, token string) (string, error) {
	how := bridge.Sitting{
		Token: token, Name: strings.TrimSpace(c.FormValue("name")),
		Invite: c.FormValue("invite"), TakeOver: screen.IsTrue(c, "takeover"), Code: c.FormValue("code"),
	}
	if ui.InPocket(c.Request().Context()) && how.TakeOver && !mayTakeFromCoach(table.View(token), c.FormValue("seat")) {
		return "", web.Refuse(http.StatusConflict, "That seat cannot change hands in this game.")
	}
	_, err := table.Sit(c.FormValue("seat"), how)
	// A teammate shares another's name, and a seat may be taken over on a borrowed phone.
	if err == nil && how.Invite == "" && !how.TakeOver {
		rememberSeat(c, table, token)
	}
	return "/games/" + table.ID(), err
}

func seatCoach(c echo.Context, table *bridge.Table, token string) (string, error) {
	seat := c.FormValue("seat")
	if ui.InPocket(c.Request().Context()) && mayGiveToCoach(table.View(token), seat) {
		return "/games/" + table.ID(), giveToCoach(table, token, seat, engine.Strength(c.FormValue("strength")))
	}
	return "/games/" + table.ID(), table.SeatCoach(token, seat, engine.Strength(c.FormValue("strength")))
}

func settleClaim(c echo.Context, table *bridge.Table, token string) (string, error) {
	return "", table.SettleClaim(token, c.FormValue("tag"), screen.IsTrue(c, "agree"))
}

func rename(c echo.Context, table *bridge.Table, token string) (string, error) {
	err := table.Rename(token, c.FormValue("seat"), strings.TrimSpace(c.FormValue("name")))
	if err == nil {
		rememberSeat(c, table, token)
	}
	return "/games/" + table.ID(), err
}

func leave(c echo.Context, table *bridge.Table, token string) (string, error) {
	return "", table.Leave(token, c.FormValue("seat"))
}

func decideClaim(c echo.Context, table *bridge.Table, _ string) (string, error) {
	return "", table.DecideClaim(c.FormValue("tag"), screen.IsTrue(c, "agree"))
}

func freeSeat(c echo.Context, table *bridge.Table, _ string) (string, error) {
	return "", table.FreeSeat(c.FormValue("seat"))
}

func dismissHostNews(c echo.Context, table *bridge.Table, token string) (string, error) {
	shown, err := web.Number(c, "shown", 0)
	if err != nil {
		return "", err
	}
	return "", table.DismissHostNews(token, shown)
}
