package game

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// showHoles lists the holes that can be corrected or, given one, what it may really hold.
func (h handlers) showHoles(c echo.Context, table *bridge.Table) error {
	if !c.QueryParams().Has("hole") {
		return h.ShowGame(c, "game", table, func(s ui.Scene) templ.Component {
			if s.HasCounters() {
				return spotsPage(s)
			}
			return holesPage(s)
		})
	}
	hole, err := strconv.Atoi(c.QueryParam("hole"))
	if err != nil || hole < 0 || hole >= pegs.HoleCount {
		return web.Refuse(http.StatusNotFound, "The board has no such hole.")
	}
	return h.ShowGame(c, "game", table, func(s ui.Scene) templ.Component {
		if s.HasCounters() {
			return spotPage(s, hole)
		}
		return holePage(s, hole)
	})
}

func correctHole(c echo.Context, table *bridge.Table, token string) (string, error) {
	hole, err := web.Number(c, "hole", -1)
	if err == nil {
		_, err = table.CorrectHole(token, hole, c.FormValue("was"), c.FormValue("really"))
	}
	if c.FormValue("back") != "" {
		return "/games/" + table.ID(), err
	}
	return "", err
}

// canCorrectHoles is true for a player of a game under way on a wired board, or on a camera's.
func canCorrectHoles(s ui.Scene) bool {
	board := s.Device("board")
	return board != nil && board.Serial != "" && board.Holes != "" && s.ToMove != nil && len(s.Playing()) > 0
}

// correctable lists the holes that the board does not read as empty. Really is set for those that have been corrected.
func correctable(s ui.Scene) (holes []bridge.Misreading) {
	if !canCorrectHoles(s) {
		return nil
	}
	suspects := s.SuspectHoles()
	for hole, reads := range s.Device("board").Holes {
		isThis := func(m bridge.Misreading) bool { return m.Hole == hole }
		if i := slices.IndexFunc(s.Misread, isThis); i >= 0 {
			holes = append(holes, s.Misread[i])
		} else if i := slices.IndexFunc(suspects, isThis); i >= 0 {
			holes = append(holes, bridge.Misreading{Hole: hole, Reads: suspects[i].Reads})
		} else if reads != pegs.EmptyHole {
			holes = append(holes, bridge.Misreading{Hole: hole, Reads: string(reads)})
		}
	}
	return holes
}

func correctableAt(s ui.Scene, hole int) (bridge.Misreading, bool) {
	for _, m := range correctable(s) {
		if m.Hole == hole {
			return m, true
		}
	}
	return bridge.Misreading{}, false
}

// likeliestSuspect returns the hole to ask about on the Play tab: one with a likely peg, if any has.
func likeliestSuspect(s ui.Scene) (bridge.Misreading, bool) {
	if _, isAsked := spotInQuestion(s); isAsked || s.Warning == "" || s.Question != nil || !canCorrectHoles(s) {
		return bridge.Misreading{}, false
	}
	suspects := s.SuspectHoles()
	if len(suspects) == 0 {
		return bridge.Misreading{}, false
	}
	return suspects[max(slices.IndexFunc(suspects, func(m bridge.Misreading) bool { return m.Really != "" }), 0)], true
}

// holeTitle names a hole, or a camera's spot, by the game's name for its god.
func holeTitle(s ui.Scene, hole int) string {
	if s.HasCounters() {
		return s.House().Reword(pegs.SpotTitle(hole))
	}
	return s.House().Reword(pegs.HoleTitle(hole))
}

func holePath(s ui.Scene, hole int) string { return s.Path("misread?hole=") + strconv.Itoa(hole) }

// suspectWords returns the button that corrects a suspect hole with one tap or, if no peg is likely, the link that asks about it.
func suspectWords(s ui.Scene, m bridge.Misreading) string {
	switch {
	case s.HasCounters() && m.Really != "":
		return "The camera has misread it: " + holeTitle(s, m.Hole) + " really has " + counterWords(m.Really)
	case s.HasCounters():
		return "Is the camera misreading " + holeTitle(s, m.Hole) + "?"
	case m.Really != "":
		return "The board has misread it: " + holeTitle(s, m.Hole) + " really holds " + pegWords(s, m.Really)
	default:
		return "Is the board misreading " + holeTitle(s, m.Hole) + "?"
	}
}

func pieceOf(letter string) pegs.Piece {
	spot, _ := pegs.Holes(letter).At(0)
	return spot.Piece
}

// pegWords words a hole's character: "a dark Lyssa peg".
func pegWords(s ui.Scene, letter string) string {
	if letter[0] == pegs.EmptyHole {
		return "nothing"
	}
	return s.House().Reword("a " + pieceOf(letter).Title() + " peg")
}

// describeHole says what the board makes of a hole, and what the players have said of it.
func describeHole(s ui.Scene, m bridge.Misreading) string {
	text := "The board reads " + pegWords(s, m.Reads) + " here."
	if m.Reads[0] == pegs.UnreadableHole {
		text = "The board cannot read this hole."
	}
	if m.Really != "" {
		text += " A player has said that it holds " + pegWords(s, m.Really) + "."
	}
	return text
}
