package api_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestTheNameTypedAgainstTheCoachIsThePlayersWhicheverSeatIsChosen(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for fields, want := range map[string]string{
		"name-light=Ada&sit=dark":               "Coach v Ada",
		"name-dark=Ada&sit=light":               "Ada v Coach",
		"name-light=Ada&name-dark=ada&sit=dark": "Coach v ada",
		"name-light=Hal&name-dark=Ada&sit=dark": "Hal v Ada",
		"name-light=Coach&sit=light":            "Coach v Coach",
	} {
		s.Call("", "POST", "/new/sixgods", "first=dark&coach=gentle&"+fields, "Content-Type", "application/x-www-form-urlencoded", "Cookie", "pegwarden_key="+s.Key).Is(303)
		if seats := s.LatestGame().View().Seats; seats[0].Name+" v "+seats[1].Name != want {
			t.Errorf("%s gave %+v, want %s", fields, seats, want)
		}
	}
}

func TestTheCoachDoesNotTakeTheNameOfWhoeverLeftTheSeat(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for _, name := range []string{"Bob", strings.Repeat("x", 78)} {
		for _, c := range []struct{ record, stays, leaves, coach string }{
			{"game: sixgods", "light", "dark", "Coach"},
			{"game: goodvsbad\nplayers: 3", "sun", "moon", "Coach Moon"},
		} {
			g := s.Create(c.record + "\n" + c.leaves + "-name: " + name).Seated()
			g.Call(g.Tokens[c.leaves], "DELETE", g.Path+"/seats/"+c.leaves, "").Is(200)
			g.Call(g.Tokens[c.stays], "PUT", g.Path+"/seats/"+c.leaves+"/coach", `{"strength": "steady"}`).Is(200)
			if s.Restart(); g.View().Seats[1].Name != c.coach {
				t.Errorf("after %s, the coach is %q", name, g.View().Seats[1].Name)
			}
		}
	}
}

func TestOddNamesAreShownFitAndKeptExactly(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for _, c := range []struct{ light, dark, ending, title string }{
		{"Sam", "Sam", "Sam (Dark) resigns, and Sam (Light) wins.", "Sam (Light) v Sam (Dark)"},
		{"\u200b", "\u3164", "Dark resigns, and Light wins.", "Light v Dark"},
		{"שרה", "\u202eBen", "Ben resigns, and \u2068שרה\u2069 wins.", "\u2068שרה\u2069 v Ben"},
		{"Ada", strings.Repeat("x", 80), strings.Repeat("x", 23) + "… resigns", "Ada v " + strings.Repeat("x", 80)},
	} {
		first := s.Create(testserver.JSON(map[string]any{"game": "sixgods", "names": map[string]string{"light": c.light}})).Seated()
		first.PostForm(first.Tokens["dark"], "/games/"+first.ID+"/rename", "seat=dark&name="+url.QueryEscape(c.dark)).Is(303)
		imported := s.Create(first.PlayAs("dark", "resign").Record())
		s.Restart()
		for _, g := range []*testserver.Game{first, imported} {
			if seats := g.View().Seats; seats[0].Name != c.light || seats[1].Name != c.dark {
				t.Errorf("the API gives %+v for %q and %q", seats, c.light, c.dark)
			}
			g.Call(s.Key, "GET", "/games/"+g.ID, "").Is(200, c.ending, c.title)
		}
		s.Call(s.Key, "GET", "/games", "").Is(200, c.title)
		s.Call(first.Tokens["dark"], "GET", "/games/"+first.ID+"/seats", "").Is(200, `value="`+c.dark+`"`)
	}
}
