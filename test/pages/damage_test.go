package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestALossAndADamagedGameAreShownUntilTheyAreDismissed(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated().Play("place grenth")
	damaged := g.Create(samplegames.SixGods)
	g.Kill()
	g.QueryDatabase(`UPDATE tables SET state = '(' WHERE game = 2; UPDATE ledger SET changes = changes - 2`)
	g.Start()
	phone := browser.Join(t, g.Server, "/games/"+g.ID).Sees("may have lost its latest moves").CheckScreen("damage-game")
	phone.Open("/").Sees("lost the last changes").Sees("Game " + damaged.ID + " is damaged").CheckScreen("damage-home")
	phone.Tap("Dismiss this warning").Until(`!document.querySelector("#damage")`)
	phone.Open("/games").CheckScreen("damage-list").Tap("Game " + damaged.ID + " is damaged").Sees("The other games are not affected")
}
