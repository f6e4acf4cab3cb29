package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestAGamesTableScreenFollowsItsRematchesAndGoesBackIfOneIsReopened(t *testing.T) {
	t.Parallel()
	first := gameBetween(testserver.StartInProcess(t), "Ada", "Ben").Seated()
	rematch := func(g *testserver.Game) *testserver.Game {
		next := g.GameAt(testserver.Decode[bridge.View](g.Post("dark", "rematch", "").Is(201)).ID)
		next.Tokens = g.Tokens
		return next
	}
	screen := browser.NewScreen(t, first.URL, 1280, 720).Open("/games/" + first.ID + "/screen?key=" + first.Key).Sees("Ada to move")
	first.PlayAs("dark", "resign")
	screen.Sees("Ada wins!")
	second := rematch(first)
	screen.Sees("Ben to move")
	third := rematch(second.PlayAs("light", "resign")).Play("place kormir")
	screen.Sees("Ada places a peg in Kormir").Open("/games/" + first.ID + "/screen").Sees("Ada places a peg in Kormir")
	third.Play("place grenth")
	screen.Sees("Ben places a peg in Grenth")
	first.Post("dark", "undo", "").Is(200)
	screen.Sees("Ben takes back move 1")
}

func TestTrialsAndImportsLeaveTheTableScreenAndHomeToTheGameBeingPlayed(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	g := gameBetween(s, "Ada", "Ben")
	ada := browser.Join(t, s, "/games/"+g.ID).Tap("Play as Ada").Sees("Your move")
	screen := browser.NewScreen(t, s.URL, 1280, 720).Open("/screen?key=" + s.Key).Sees("Ada v Ben")
	for _, game := range []string{"spellbook", "gemguardian", "sixgods", "spellbook"} {
		ada.Open("/").Tap("#card-" + game + " button").Until(`location.pathname !== "/"`)
	}
	if games := testserver.Decode[struct{ Games []bridge.Summary }](s.Call(s.Key, "GET", "/api/v1/games", "").Is(200)).Games; len(games) != 4 {
		t.Errorf("there are %d games, so an untouched trial did not serve again", len(games))
	}
	imported := s.Create("game: sixgods\nlight-name: Cy\nplace lyssa")
	g.Sit("dark", `{"name": "Benedict"}`)
	screen.Sees("Ada v Benedict")
	s.Call(s.Key, "GET", "/", "").Is(200, "Ada v Benedict", "Cy v Dark").Lacks("Practice game")

	// With a player in each seat, an import is a game like any other.
	imported.Seated()
	s.Call(s.Key, "GET", "/screen", "").Is(200, "Cy v Dark")

	for range 3 {
		gameBetween(s, "Dee", "Eve")
	}
	ada.Open("/").Sees("Your games").Sees("Ada v Benedict").Sees("Practice game").Sees("Dee v Eve").CheckScreen("home-own-games")

	ada.Tap("#card-goodvsbad button").Until(`location.pathname !== "/"`)
	s.Restart()
	s.Call(s.Key, "GET", "/screen", "").Is(200, "Dee v Eve")
}
