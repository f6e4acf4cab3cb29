package pages

import (
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/sixgods"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// action is a form that changes a game. It gives the page to go to, or "" to stay.
type action func(c echo.Context, table *bridge.Table, token string) (next string, err error)

func (act action) handle(c echo.Context, table *bridge.Table) error {
	next, err := act(c, table, web.Token(c))
	if err == nil && next != "" {
		return goTo(c, next)
	}
	return stay(c, "/games/"+table.ID(), err)
}

func yes(c echo.Context, field string) bool { return c.FormValue(field) == "true" }

// postedMove joins a form's "move" fields, so that a move can be put together from several controls, and adds its note.
func postedMove(c echo.Context) string {
	move := strings.Join(c.Request().PostForm["move"], " ")
	if note := strings.TrimSpace(c.FormValue("note")); note != "" {
		move += " " + strconv.Quote(note)
	}
	return move
}

var actions = map[string]action{
	"move": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		version, err := web.Number(c, "version", bridge.AnyVersion)
		if err == nil {
			_, err = table.Move(token, postedMove(c), version)
		}
		if yes(c, "back") {
			return "/games/" + table.ID(), err
		}
		return "", err
	},
	"undo": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		version, err := web.Number(c, "version", bridge.AnyVersion)
		if err == nil {
			_, err = table.Undo(token, version)
		}
		return "", err
	},
	"consent": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		_, err := table.Consent(token, yes(c, "agree"))
		return "", err
	},
	"answer": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		question, err := web.Number(c, "question", 0)
		if err != nil {
			return "", err
		}
		answer, err := web.Number(c, "answer", -1)
		if err == nil {
			_, err = table.Answer(token, question, answer)
		}
		return "", err
	},
	"sit": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		how := bridge.Sitting{Token: token, Name: strings.TrimSpace(c.FormValue("name")), Invite: c.FormValue("invite"), TakeOver: yes(c, "takeover"), Code: c.FormValue("code")}
		_, err := table.Sit(c.FormValue("seat"), how)
		return "/games/" + table.ID(), err
	},
	"coach": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		return "/games/" + table.ID(), table.SeatCoach(token, c.FormValue("seat"), engine.Strength(c.FormValue("strength")))
	},
	"hint": askForHint,
	"hints": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		_, err := table.AllowHints(token, yes(c, "agree"))
		return "", err
	},
	"claim": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		return "", table.SettleClaim(token, c.FormValue("tag"), yes(c, "agree"))
	},
	"uncover": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		return "", table.Uncover(token, c.FormValue("seat"))
	},
	"rename": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		return "/games/" + table.ID(), table.Rename(token, c.FormValue("seat"), strings.TrimSpace(c.FormValue("name")))
	},
	"leave": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		return "", table.Leave(token, c.FormValue("seat"))
	},
	"rematch": func(_ echo.Context, table *bridge.Table, token string) (string, error) {
		next, err := table.Rematch(token)
		if err != nil {
			return "", err
		}
		return "/games/" + next.ID(), nil
	},
	"speak": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		return "", table.Speak(token, yes(c, "on"))
	},
	"hole": func(c echo.Context, table *bridge.Table, token string) (string, error) {
		hole, err := web.Number(c, "hole", 0)
		if err != nil {
			return "", err
		}
		peg := "."
		if !yes(c, "pull") {
			peg = sixgods.VirtualPeg(sceneOf(table.View(token)), hole, c.FormValue("shade"), c.FormValue("colour"))
		}
		return "", table.SetHole(hole, peg)
	},
	"press": func(c echo.Context, table *bridge.Table, _ string) (string, error) {
		return "", table.Press(yes(c, "yes"))
	},
}
