package pages_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestANewcomerPlaysTheBoardAgainstTheCoachAndIsShownWhereTheGameWasLost(t *testing.T) {
	t.Parallel()
	board := fakedevice.NewBoard(t)
	s := testserver.StartBinary(t, "--serial", board.Path)
	h := &fakedevice.PegMover{Device: board, Holes: pegs.NoPegs, Barrier: board.Press("no")}
	p := browser.NewPhone(t, s.URL).Open("/new/sixgods?coach=steady&key=" + s.Key)
	p.TypeInto("[name=name-light]", "Ada").Tap("[name=first][value=light]").CheckScreen("coach-new-game").Tap("Start the game").Sees("Ada v Coach")
	g := p.CurrentGame(s)
	g.Until("the board's first reading", testserver.BoardIsRead)

	h.Move("place light lyssa")
	reply := g.Until("the coach's move", testserver.AtVersion(2))
	lights := []byte(g.View().Devices[0].Lights)
	if added := slices.Index(lights, 'a'); added < 0 || pegs.DomainOf(added) != pegs.MustMove(reply.Last.Text).Domain {
		t.Fatalf("the coach played %q, and the lights are %s", reply.Last.Text, lights)
	}
	board.AwaitLights(string(lights))
	p.Sees("Put in").Sees("Coach places").InView("#chores").CheckScreen("coach-chore")

	var played []string
	wanted := func(v bridge.View) bool { return v.ToMove == nil || *v.ToMove == "light" || len(v.Chores) > 0 }
	for view := reply; view.ToMove != nil; view = g.Until("something to do", wanted) {
		if len(view.Chores) > 0 {
			h.Move(view.Chores...)
			continue
		}
		move := view.Legal[0]
		if played = append(played, move); pegs.MustMove(move).Verb.Sign() != 0 {
			h.Move(move)
		}
		if g.View().Version == view.Version {
			browser.Evaluate[bool](p, `fetch(location.pathname + "/move", {method: "POST", body: new URLSearchParams({move: "`+move+`"})}).then(() => true)`)
		}
	}
	var recorded []string
	for ended, moves := g.Replay(), 2; moves <= ended.Moves(); moves++ {
		if move := ended.After(moves).LastMove(engine.Spectator); move.Seat == "light" {
			recorded = append(recorded, move.Text)
		}
	}
	if !slices.Equal(recorded, played) {
		t.Errorf("Ada played %q, and the record has %q", played, recorded)
	}

	p.Sees("Coach wins!").InView("Review with the coach").CheckScreen("coach-won").Tap("Review with the coach").Sees("lost the game here").CheckScreen("review")
	review := testserver.Decode[engine.Review](g.Call(g.Key, "GET", g.Path+"/review", "").Is(200))
	if fatal := g.Replay().After(review.LostAt).LastMove(engine.Spectator); fatal.Seat != "light" {
		t.Errorf("the review blames %+v", fatal)
	} else {
		move := pegs.MustMove(fatal.Text)
		peg := move.Piece.Side().String()
		if move.Stray() {
			peg = "stray " + move.Piece.Title()
		}
		p.Sees("Ada chose to " + map[pegs.Verb]string{
			pegs.Place:   fmt.Sprintf("place a %s peg in %s", peg, move.Domain.Title()),
			pegs.Remove:  fmt.Sprintf("remove a %s peg from %s", peg, move.Domain.Title()),
			pegs.Clear:   "empty " + move.Domain.Title(),
			pegs.Bar:     "bar " + move.Domain.Title(),
			pegs.Accept:  "use the power",
			pegs.Decline: "leave the power unused",
		}[move.Verb])
	}
	p.Assert(`document.getElementById("verdict").getBoundingClientRect().bottom <= innerHeight`, "the verdict is not on the first screen")
}

func TestFriendsAgreeToHintsAreWarnedAndSeeTheMissedWin(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	g := s.Create(samplegames.SixGodsNearlyWon)
	ada, ben := browser.NewPhone(t, s.URL), browser.NewPhone(t, s.URL)
	ada.Open("/games/"+g.ID+"?key="+s.Key).TypeInto("#sit [name=name]", "Ada").Tap("Play as Light").Sees("Your move")
	ben.Open("/games/"+g.ID+"?key="+s.Key).TypeInto("#sit [name=name]", "Ben").Tap("Play as Dark").Sees("Ada to move")
	ada.Tap("#ask-hint").Sees("Waiting for Ben to agree")
	ben.InView("Allow hints").CheckScreen("hint-request").Tap("Allow hints")
	ada.Sees("At least 4 of your 6 moves would lose").Tap("Dwayna").Sees("Ben could then force a win").CheckScreen("hint-trap").Tap("Cancel")
	ada.Sees("The coach suggests: place a light peg in Lyssa. That forces a win in this turn").InView("Play it").CheckScreen("hint")
	ben.Sees("Ada takes a hint. The coach suggests this move: “Ada places a peg in Lyssa").Assert(`!document.querySelector("#hint, #traps")`, "Ben has Ada's advice")
	g.Call(g.Key, "GET", g.Path+"/log", "").Is(200, "The players agree to hints")
	ada.Tap("Dwayna", "Place light Dwayna")
	ben.Sees("Your move").Tap("#ask-hint", "Play it").Sees("Ben wins!")
	ada.Tap("Review with the coach").Sees("Ada missed a win, and lost the game here").CheckScreen("review-missed")
	ada.Tap("Show how to win").Sees("What could have happened: move 1 of 1").Sees("Ada fills Lyssa").CheckScreen("review-line").Tap("Back to the real moves", "Forward one move").Sees("Ben can force a win")
}

func TestTheCoachHintsAndTakesASeatInAGameWithSecrets(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.NewPhone(t, s.URL).Open("/new/gemguardian?key=" + s.Key).Tap("Start the game").Sees("Your move")
	p.Tap("#ask-hint").Sees("The coach suggests: hide the gem in").InView("Play it").CheckScreen("hint-gemguardian")
	p.Tap("Invite a player, or the coach").Sees("Or give it to the coach").CheckScreen("seats-coach").Tap("The coach").Sees("North v Coach")
	p.Open("/new/gemguardian").Tap("[name=sit][value=south]", "[name=coach][value=steady]", "Start the game").Sees("Coach hides the gem.")
	g := p.CurrentGame(s)
	g.Call(s.Key, "GET", g.Path+"/log", "").Is(200, `"source":"coach","move":{"number":1,"seat":"north","text":""`)
}

func TestOnAWoodenBoardThePhoneSaysWhereTheCoachsPegsGo(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.NewPhone(t, s.URL).Open("/new/sixgods?coach=gentle&key=" + s.Key)
	p.Tap("[name=first][value=light]", "Start the game", "Lyssa", "Place light Lyssa").Sees("Coach places")
	reply := pegs.MustMove(p.CurrentGame(s).View().Last.Text).Piece.Title()
	p.Sees("Put in").Sees("1 " + reply).Tap("Undo the last move").Sees("Take out").Sees("1 " + reply).Sees("1 light Lyssa")
}

func TestAReviewThatFindsNothingSaysSo(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	abandoned, won := s.Create("game: sixgods\nplace light lyssa\nabandon"), s.Create(samplegames.SixGodsNearlyWon+"\nplace light lyssa")
	p := browser.Join(t, s, "/games/"+abandoned.ID+"/review").Sees("The coach found no turning point. It saw no move that lost the game").CheckScreen("review-nothing")
	p.Open("/games/" + won.ID + "/review").Sees("The coach found no turning point. Light could force a win from the first position")
}

func TestAReviewDoesNotBlameAMoveInAPositionThatWasLost(t *testing.T) {
	t.Parallel()
	record, err := os.ReadFile(toolbox.Path("engine/testdata/lost-before-move-14.game"))
	expect.NoError(t, err)
	s := testserver.StartInProcess(t)
	review := "/games/" + s.Create(string(record)).ID + "/review"
	p := browser.Join(t, s, review).Sees("Light may have lost the game here").Sees("The move that was played loses, but every other move may have lost too").CheckScreen("review-guess")
	p.Open(review + "?after=13").Sees("before move 14").Lacks("Light lost the game")
	p.Open(review + "?after=12").Sees("before move 13").Lacks("missed a win")
}
