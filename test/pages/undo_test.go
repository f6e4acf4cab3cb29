package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestTwoPlayersWhoBothTapUndoForOneSlipTakeBackOneMove(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create("game: sixgods\nlight-name: Ada\ndark-name: Ben\nplace lyssa\nplace grenth\nplace dwayna")
	ada := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Ada").Sees("Ben to move")
	ben := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Ben").Sees("Your move")
	ada.Tap("Undo the last move").Sees("Your move")
	ben.Sees("Ada to move").Tap("Undo the last move").Sees("Move 3 has been taken back already").Sees("before move 2").CheckScreen("undo-already")
	ben.Tap("Back to the game").Sees("Ada to move")
	g.HasMoves("place light lyssa", "place dark grenth")

	ben.Tap("Undo the last move", "Take back move 2").Sees("Your move")
	g.HasMoves("place light lyssa")
	ada.Sees("Ben to move").Sees("Take out").Sees("1 light Dwayna").Sees("1 dark Grenth").CheckScreen("undo-two-pegs")
}

func TestUndoAsksBeforeItReopensAGameWhoseRematchHasBegun(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create("game: sixgods\nplace lyssa")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Light").Sees("Dark to move")
	g.Tokens["dark"] = g.Sit("dark", "")
	g.PlayAs("dark", "resign").Post("dark", "rematch", "").Is(201)
	p.Sees("Go to the rematch").Tap("Undo the last move").Sees("wins.” This game is over, and its rematch has begun").CheckScreen("undo-rematch")
	g.HasMoves("place light lyssa", "resign dark")
	p.Tap("Reopen this game").Sees("Dark to move")
	g.HasMoves("place light lyssa")
}
