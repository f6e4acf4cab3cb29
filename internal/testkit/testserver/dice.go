package testserver

import (
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
)

// Rolls returns every page of the dice log.
func (s *Server) Rolls() (all []bridge.Roll) {
	s.Helper()
	for path := "/api/v1/rolls"; path != ""; {
		page := Decode[struct {
			Rolls []bridge.Roll
			Next  string
		}](s.Call(s.Key, "GET", path, "").Is(200))
		all, path = append(all, page.Rolls...), page.Next
	}
	return all
}

// HasRolls takes each throw as its source and faces, and then "was" and the misread ones, or "disowned".
func (s *Server) HasRolls(want ...string) {
	s.Helper()
	var got []string
	for _, roll := range s.Rolls() {
		text := fmt.Sprint(roll.Source, " ", roll.Faces)
		if roll.Misread != nil {
			text += fmt.Sprint(" was ", roll.Misread)
		}
		if roll.Disowned {
			text += " disowned"
		}
		got = append(got, text)
	}
	if !slices.Equal(got, want) {
		s.Fatalf("the dice log is %q, want %q", got, want)
	}
}

// AmendRoll corrects or disowns a roll for a seat.
func (g *Game) AmendRoll(seat string, number int, body string) Reply {
	g.Helper()
	return g.Call(g.Tokens[seat], "PATCH", fmt.Sprint("/api/v1/rolls/", number), body)
}
