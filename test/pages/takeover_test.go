package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestTakingOverATeamsSeatSaysThatEveryPhoneLosesIt(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create("game: gemguardian\nnorth-name: Ada\nhide bow")
	page := "/games/" + g.ID
	ada := browser.Join(t, g.Server, page).Tap("Play as Ada").Tap("Invite a player", "Add a teammate")
	link := browser.Evaluate[string](ada, `document.querySelector(".team-link").href`)
	spare := browser.Join(t, g.Server, page+"/seats").Tap("Has their phone died").Sees("Their phone will lose the seat")

	teammate := browser.NewPhone(t, g.URL).Scan(link).Tap("Join Ada").Sees("Ada v South")
	spare.Sees("This team has 2 phones").Sees("every phone in the team will lose the seat").CheckScreen("takeover-team").Tap("Take over this seat from 2 phones")
	teammate.Sees("the team's 2 phones lose the seat, this one too").CheckScreen("takeover-team-claim").Tap("Hand it over").Sees("Play as South")
	g.Call(g.Key, "GET", g.Path+"/log", "").Is(200, "takes over the seat of Ada from the team's 2 phones")
}
