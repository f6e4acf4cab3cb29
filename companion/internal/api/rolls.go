package api

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"net/http"
	"strconv"
	"time"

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

func (a api) rollPicture(c echo.Context) error {
	number, err := strconv.ParseInt(c.Param("number"), 10, 64)
	if err != nil {
		return echo.ErrNotFound
	}
	picture, err := a.Bridge.RollPicture(number)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/jpeg", picture)
}

// exportRolls writes only numbers and our own words, so no cell can be a formula. Each face has a
// column, as a spreadsheet would take "3-5" for a date, and a game's ID has a word before it, as it
// would take one like "23e4" for a number.
func (a api) exportRolls(c echo.Context) error {
	const batch = 2000
	out, file := csv.NewWriter(c.Response()), "rolls.csv"
	switch separator := c.QueryParam("separator"); separator {
	case "", "comma":
	case "semicolon":
		out.Comma, file = ';', "rolls-semicolons.csv"
	default:
		return web.Refuse(http.StatusBadRequest, `The separator can be "comma" or "semicolon", not %.20q.`, separator)
	}
	c.Response().Header().Set(echo.HeaderContentType, "text/csv; charset=utf-8")
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+file+`"`)
	out.UseCRLF = true
	rows := [][]string{{"number", "time_utc", "source", "colour", "die_1", "die_2", "misread_1", "misread_2", "disowned", "game"}}
	for after := int64(0); ; rows = rows[:0] {
		rolls, err := a.Bridge.Rolls(after, batch)
		if err != nil && after > 0 {
			// Half a log must not look like a whole one.
			panic(http.ErrAbortHandler)
		} else if err != nil {
			return err
		}
		for _, roll := range rolls {
			rows, after = append(rows, csvRow(roll)), roll.Number
		}
		if err := out.WriteAll(rows); err != nil || len(rolls) < batch {
			return err
		}
	}
}

func csvRow(roll bridge.Roll) []string {
	face := func(faces []int, i int) string {
		if i >= len(faces) {
			return ""
		}
		return strconv.Itoa(faces[i])
	}
	disowned, game := "no", ""
	if roll.Disowned {
		disowned = "yes"
	}
	if roll.Game != "" {
		game = "game " + roll.Game
	}
	return []string{
		strconv.FormatInt(roll.Number, 10), roll.At.UTC().Format(time.DateTime), roll.Source, roll.Colour,
		face(roll.Faces, 0), face(roll.Faces, 1), face(roll.Misread, 0), face(roll.Misread, 1), disowned, game,
	}
}
