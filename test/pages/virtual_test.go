package pages_test

import (
	"fmt"
	"testing"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func virtualGame(s *testserver.Server, options map[string]string) *testserver.Game {
	s.Helper()
	return s.Create(testserver.JSON(map[string]any{"game": "sixgods", "virtual": true, "options": options}))
}

// tapLastHole sends what a tap on a domain's last hole does, with the shade left as needed.
func tapLastHole(g *testserver.Game, token, domain string) testserver.Reply {
	g.Helper()
	return g.PostForm(token, "/games/"+g.ID+"/hole", fmt.Sprint("hole=", (int(pegs.GodNamed(domain))+1)*pegs.HolesPerDomain-1))
}

func TestTheVirtualBoardPicksTheShadeThatFollowsAWaitingPower(t *testing.T) {
	t.Parallel()
	g := virtualGame(testserver.StartInProcess(t), map[string]string{"pieces": "2", "opposing": "off", "setup": "light melandru 1"}).Seated()
	// Sheltered Roots waits after the first, and the other three are held behind it.
	for _, domain := range []string{"melandru", "lyssa", "kormir", "dwayna"} {
		tapLastHole(g, g.Tokens["light"], domain).Is(303)
	}
	g.PostForm(g.Tokens["light"], "/games/"+g.ID+"/press", "yes=true").Is(303)
	g.HasMoves("place light melandru", "accept", "place light lyssa", "place dark kormir", "place dark dwayna")
}

func TestASpectatorCannotTouchTheVirtualBoard(t *testing.T) {
	t.Parallel()
	g := virtualGame(testserver.StartInProcess(t), map[string]string{"setup": "light melandru 1"}).Seated()
	tapLastHole(g, g.Key, "melandru").Is(403, "take a seat first")
	tapLastHole(g, g.Tokens["light"], "melandru").Is(303)
	g.PostForm(g.Key, "/games/"+g.ID+"/press", "yes=true").Is(403, "take a seat first")
	browser.Join(t, g.Server, "/games/"+g.ID).Sees("Sheltered Roots").CheckScreen("virtual-watching").
		Assert(`!document.querySelector(".picture [role=button], .picture button, #hand-choice")`, "a spectator is offered the board")
	g.HasMoves("place light melandru")
	g.Call(g.Key, "POST", g.Path+"/virtual/press", `{"yes": true}`).Is(200)
	g.HasMoves("place light melandru", "accept")
}

func TestOnTheVirtualBoardATapOnADomainAnswersShiningBulwark(t *testing.T) {
	t.Parallel()
	g := virtualGame(testserver.StartInProcess(t), map[string]string{"setup": "light dwayna 3"})
	dark := g.Sit("dark", "")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Light").Sees("Your move").Tap("Dwayna hole 6").Sees("Tap the domain to bar")
	tapLastHole(g, dark, "lyssa").Is(409, "until Shining Bulwark has barred a domain")
	p.Tap("Lyssa:").Until(browser.Find("Bar Lyssa")).CheckScreen("virtual-bulwark").Tap("Bar Lyssa").Sees("Dark is barred from Lyssa")
	g.HasMoves("place light dwayna", "bar lyssa")
	if view := g.View(); len(view.Chores) > 0 || view.Warning != "" {
		t.Errorf("the board has the chores %q and the warning %q", view.Chores, view.Warning)
	}
}
