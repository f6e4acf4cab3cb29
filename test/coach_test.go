package test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// nearlyWon has each side one peg from a win, and Light to move.
const nearlyWon = "game: sixgods\nopposing: off\nsetup: light lyssa 5, dark grenth 5\n"

// currentGame is the game that a phone is showing.
func (p *phone) currentGame(s *server) *game {
	p.Helper()
	return s.gameAt(strings.TrimPrefix(evaluate[string](p, "location.pathname"), "/games/"))
}

func TestANewcomerPlaysTheBoardAgainstTheCoachAndIsShownWhereTheGameWasLost(t *testing.T) {
	t.Parallel()
	board := newBoard(t)
	s := serve(t, "--serial", board.path)
	h := &hands{device: board, holes: pegs.NoPegs, barrier: board.press("no")}
	p := newPhone(t, s.url).open("/new/sixgods?coach=steady&key=" + s.key)
	p.types("[name=name-light]", "Ada").tap("[name=first][value=light]").look("coach-new-game").tap("Start the game").sees("Ada v Coach")
	g := p.currentGame(s)
	g.until("the board's first reading", boardIsRead)

	h.move("place light lyssa")
	reply := g.until("the coach's move", atVersion(2))
	lights := []byte(g.view().Devices[0].Lights)
	if added := slices.Index(lights, 'a'); added < 0 || pegs.DomainOf(added) != pegs.MustMove(reply.Last.Text).Domain {
		t.Fatalf("the coach played %q, and the lights are %s", reply.Last.Text, lights)
	}
	board.awaitLights(string(lights))
	p.sees("Put in").sees("Coach places").inView("#chores").look("coach-chore")

	var played []string
	wanted := func(v bridge.View) bool { return v.ToMove == nil || *v.ToMove == "light" || len(v.Chores) > 0 }
	for view := reply; view.ToMove != nil; view = g.until("something to do", wanted) {
		if len(view.Chores) > 0 {
			h.move(view.Chores...)
			continue
		}
		move := view.Legal[0]
		if played = append(played, move); pegs.MustMove(move).Verb.Sign() != 0 {
			h.move(move)
		}
		if g.view().Version == view.Version {
			evaluate[bool](p, `fetch(location.pathname + "/move", {method: "POST", body: new URLSearchParams({move: "`+move+`"})}).then(() => true)`)
		}
	}
	var recorded []string
	for ended, moves := g.replayed(), 2; moves <= ended.Moves(); moves++ {
		if move := ended.After(moves).LastMove(engine.Spectator); move.Seat == "light" {
			recorded = append(recorded, move.Text)
		}
	}
	if !slices.Equal(recorded, played) {
		t.Errorf("Ada played %q, and the record has %q", played, recorded)
	}

	p.sees("Coach wins!").inView("Review with the coach").look("coach-won").tap("Review with the coach").sees("lost the game here").look("review")
	review := decode[engine.Review](g.call(g.key, "GET", g.path+"/review", "").is(200))
	if fatal := g.replayed().After(review.LostAt).LastMove(engine.Spectator); fatal.Seat != "light" {
		t.Errorf("the review blames %+v", fatal)
	} else {
		p.holds(`document.getElementById("verdict").innerText.toLowerCase().includes("`+strings.ToLower(pegs.MustMove(fatal.Text).Title())+`")`, "the page does not show the move that lost")
	}
	p.holds(`document.getElementById("verdict").getBoundingClientRect().bottom <= innerHeight`, "the verdict is not on the first screen")
}

func TestFriendsAgreeToHintsAreWarnedAndSeeTheMissedWin(t *testing.T) {
	t.Parallel()
	s := serve(t)
	g := s.create(nearlyWon)
	ada, ben := newPhone(t, s.url), newPhone(t, s.url)
	ada.open("/games/"+g.id+"?key="+s.key).types("#sit [name=name]", "Ada").tap("Play as Light").sees("Your move")
	ben.open("/games/"+g.id+"?key="+s.key).types("#sit [name=name]", "Ben").tap("Play as Dark").sees("Ada to move")
	ada.tap("#ask-hint").sees("Waiting for Ben to agree")
	ben.inView("Allow hints").look("hint-request").tap("Allow hints").sees("The table agrees to hints")
	ada.sees("4 of 6 moves would lose").tap("Dwayna").sees("Ben could then force a win").look("hint-trap").tap("Cancel")
	ada.tap("#ask-hint").sees("That forces a win in this turn").inView("Play it").look("hint")
	ben.sees("Ada takes a hint: place light lyssa").holds(`!document.querySelector("#hint, #traps")`, "Ben has Ada's advice")
	ada.tap("Dwayna", "Place light Dwayna")
	ben.sees("Your move").tap("#ask-hint", "Play it").sees("Ben wins!")
	ada.tap("Review with the coach").sees("Ada missed a win, and lost the game here").look("review-missed")
	ada.tap("Watch the win").sees("What might have been: 1 of 1").sees("Ada fills Lyssa").look("review-line").tap("Back to the game", "On one move").sees("Ben can force a win")
}

func TestTheCoachHintsAndTakesASeatInAGameWithSecrets(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := newPhone(t, s.url).open("/new/gemguardian?key=" + s.key).tap("Start the game").sees("Your move")
	p.tap("#ask-hint").sees("Hint: hide").inView("Play it").look("hint-gemguardian")
	p.tap("Invite a player, or the coach").sees("Or give it to the coach").look("seats-coach").tap("The coach").sees("North v Coach")
	p.open("/new/gemguardian").tap("[name=sit][value=south]", "[name=coach][value=steady]", "Start the game").sees("Coach hides the gem.")
	g := p.currentGame(s)
	g.call(s.key, "GET", g.path+"/log", "").is(200, `"source":"coach","move":{"number":1,"seat":"north","text":""`)
}

func TestOnAWoodenBoardThePhoneSaysWhereTheCoachsPegsGo(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := newPhone(t, s.url).open("/new/sixgods?coach=gentle&key=" + s.key)
	p.tap("[name=first][value=light]", "Start the game", "Lyssa", "Place light Lyssa").sees("Coach places")
	reply := pegs.MustMove(p.currentGame(s).view().Last.Text).Piece.Title()
	p.sees("Put in").sees("1 " + reply).tap("Undo the last move").sees("Take out").sees("1 " + reply).sees("1 light Lyssa")
}

func TestTheCoachsRoutes(t *testing.T) {
	t.Parallel()
	s := serve(t)
	s.call(s.key, "POST", "/api/v1/games", `{"game": "sixgods", "coach": {"light": "gentle", "dark": "gentle"}}`).is(422, "Keep one for a person")
	s.call(s.key, "GET", s.create(`{"game": "gemguardian"}`).path+"/review", "").is(404, "cannot review Gem Guardian")
	g := s.create(nearlyWon)
	light := g.sit("light", "")
	g.call(light, "PUT", g.path+"/seats/dark/coach", `{"strength": "ruthless"}`).is(200, `"coach":"ruthless"`)
	g.call(light, "POST", g.path+"/hints", "").is(403, "has not agreed")
	g.call(light, "PUT", g.path+"/hints/consent", `{"agree": true}`).is(200, `"awaiting":[]`)
	g.call(light, "POST", g.path+"/hints", `{"version": 3}`).is(409)
	g.call(light, "POST", g.path+"/hints", `{"version": 0}`).is(200, `"hint":{"move":"place light lyssa","forcedWin":true`)
	g.call(light, "GET", g.path+"/review", "").is(409, "once it is over")
	g.call(light, "POST", g.path+"/moves", `{"move": "place light dwayna"}`).is(200)
	g.until("the coach's win", func(view bridge.View) bool { return view.Winner != nil })
	g.call(s.key, "GET", g.path+"/review", "").is(200, `"lostAt":1`, `"missed":true`)
	g.call(light, "POST", g.path+"/rematch", "").is(201, `"coach":"ruthless"`)
}
