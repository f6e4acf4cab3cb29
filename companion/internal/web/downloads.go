package web

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
)

// SendRecord answers with a game's record, as a file to save.
func SendRecord(c echo.Context, table *bridge.Table) error {
	text, err := table.Record()
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, fmt.Sprintf(`attachment; filename="%s-%s.game"`, table.View("").Game, table.ID()))
	return c.String(http.StatusOK, text)
}

// SendRollPicture answers with what a camera saw of a throw.
func (s *Site) SendRollPicture(c echo.Context) error {
	number, err := strconv.ParseInt(c.Param("number"), 10, 64)
	if err != nil {
		return echo.ErrNotFound
	}
	picture, err := s.Bridge.RollPicture(number)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/jpeg", picture)
}

// SendRolls answers with the dice log as CSV. It writes only numbers and our own words, so no cell can be a formula. Each face has a
// column, as a spreadsheet would take "3-5" for a date, and a game's ID has a word before it, as it
// would take one like "23e4" for a number.
func (s *Site) SendRolls(c echo.Context) error {
	const batch = 2000
	out, file := csv.NewWriter(c.Response()), "rolls.csv"
	switch separator := c.QueryParam("separator"); separator {
	case "", "comma":
	case "semicolon":
		out.Comma, file = ';', "rolls-semicolons.csv"
	default:
		return Refuse(http.StatusBadRequest, `The separator can be "comma" or "semicolon", not %.20q.`, separator)
	}
	c.Response().Header().Set(echo.HeaderContentType, "text/csv; charset=utf-8")
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+file+`"`)
	out.UseCRLF = true
	rows := [][]string{{"number", "time_utc", "source", "colour", "die_1", "die_2", "misread_1", "misread_2", "disowned", "game"}}
	for after := int64(0); ; rows = rows[:0] {
		rolls, err := s.Bridge.Rolls(after, batch)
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
