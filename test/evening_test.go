package test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// hands moves pegs on a device. Each is a change in move notation.
type hands struct {
	*device
	holes   pegs.Holes
	barrier string
}

func changed(holes pegs.Holes, change string) pegs.Holes {
	move := pegs.MustMove(change)
	from, to := byte(pegs.EmptyHole), move.Piece.Letter()
	if move.Verb == pegs.Remove {
		from, to = to, from
	}
	first := int(move.Domain) * pegs.HolesPerDomain
	return holes.With(first+strings.IndexByte(string(holes[first:]), from), to)
}

func (h *hands) move(changes ...string) {
	h.Helper()
	for _, text := range changes {
		h.holes = changed(h.holes, text)
		h.show(string(h.holes))
		h.again(h.barrier)
	}
}

// setVisible does to the page what locking and unlocking the phone does.
func (p *phone) setVisible(visible bool) *phone {
	p.Helper()
	state := map[bool]string{true: "visible", false: "hidden"}[visible]
	evaluate[bool](p, `Object.defineProperty(document, "visibilityState", {value: "`+state+`", configurable: true});
		document.dispatchEvent(new Event("visibilitychange"))`)
	return p
}

func TestTwoPhonesAndATableScreenFollowAWholeGameOnTheBoard(t *testing.T) {
	t.Parallel()
	board := newBoard(t)
	s := serve(t, "--serial", board.path)
	h := &hands{device: board, holes: pegs.NoPegs, barrier: board.press("no")}
	air := newAirwaves(t, s.url)
	ada, ben, screen := newPhone(t, s.url), newPhone(t, air.url), newScreen(t, s.url, 1280, 720)

	screen.open("/screen?key=" + s.key).sees("will appear here").look("screen-waiting")
	ben.open("/").sees("Join the table").look("join").types("[name=key]", "wrong\r").sees("not this table's key")
	ben.types("[name=key]", strings.ToUpper(strings.ReplaceAll(s.key, "-", " "))+"\r").sees("Try it")
	ada.open("/?key="+s.key).look("home").tap("New game").types("[name=name-light]", "Ada").tap("[name=first][value=light]").look("new-game")
	ada.tap("Start the game").sees("Your move").sees("Invite a player")
	ben.sees("A seat is free").look("home-with-a-game").tap("Ada v Dark").types("#sit [name=name]", "Ben").look("take-a-seat")
	ben.tap("Play as Dark").sees("Ada to move")
	ada.sees("Ada v Ben").inView("#headline", ".board").look("play-first-move")
	screen.sees("Ada to move").tap("Read aloud here").sees("Reading aloud here")

	h.move("place light lyssa", "place dark grenth", "place light grenth")
	ben.sees("Your move").tap("Melandru").sees("Opposing Gods: Ben loses one in Grenth and one in Melandru").
		inView("Place dark Melandru").look("play-preview")
	ben.tap("Grenth").sees("may not place there twice running").look("play-why-not").tap("OK")
	h.move("place dark melandru")
	ada.sees("Take out").sees("1 dark Grenth").inView("#chores").look("play-chores")
	screen.until(`said.some((text) => text.includes("Opposing Gods: Ben loses"))`)
	ada.holds("said.length === 0", "only the chosen device may speak")
	h.move("remove dark grenth", "remove dark melandru", "place dark kormir")
	ada.sees("It is light's turn").inView("#warning").look("play-warning")
	h.move("remove dark kormir", "place light dwayna", "remove light dwayna")
	ada.sees("Take the move back?").inView("No, the move stands").look("play-question").tap("Yes, take it back").sees("Your move")

	// Ben's phone sleeps through Mirror Mask, and is up to date when it wakes.
	ben.setVisible(false)
	h.move("place light lyssa", "place light lyssa", "place dark kormir", "place dark dwayna")
	ada.sees("Ben places in Dwayna")
	ben.holds(`!document.body.innerText.includes("Ben places in Dwayna")`, "a hidden page must give up its stream")
	ben.setVisible(true).sees("Ben places in Dwayna")

	// An update takes neither Ben's search, nor his focus, nor his place on the page.
	ben.tap("Sheet").sees("Ada is one peg away").look("sheet-live").types("#search", "peg")
	evaluate[bool](ben, "scrollTo(0, 300); true")
	h.move("place light balthazar")
	ben.sees("Your move").holds(`document.activeElement.value === "peg" && scrollY > 250 && scrollY < 350`, "an update disturbed the page")
	ben.tap("Play")

	// The bridge dies under them, and a move is made before it is back.
	s.kill()
	board.unplug()
	ada.sees("Out of touch").look("play-stale")
	h.holes = h.holes.With(11, 'K')
	board.show(string(h.holes))
	s.start()
	ada.sees("The board is not connected").look("play-board-offline")
	board.plug()
	ben.sees("Mercy: reduce").until(`document.getElementById("stale").hidden`).inView("Accept").look("play-mercy")

	// Ben's stream dies without a word, and only the silence tells.
	air.killSilently()
	board.press("no")
	ben.sees("Ben declines Mercy")

	h.move("place light lyssa")
	ada.sees("Echoing Laughter: place peg 1 of 4").tap("Lyssa").look("play-either-shade")
	h.move("place light grenth")
	ada.sees("place peg 2 of 4").tap(".confirm .primary").sees("Put in").look("play-phone-move")
	h.move("place light lyssa", "place light kormir", "place dark melandru")
	screen.sees("Grip of Entropy").look("screen")
	ben.tap("Log").sees("wakes Echoing Laughter").look("log").tap("Play")
	h.move("place light melandru", "place dark melandru", "place light lyssa")
	for _, p := range []*phone{ada, ben, screen} {
		p.sees("Ada wins!")
	}
	board.awaitLights("...... ...... ...... ...... wwwwww ......")
	ada.inView("Rematch").look("play-won")
	screen.look("screen-won")

	ben.tap("Log", "Replay").sees("Move ").tap("To the start").sees("Move 0 of").tap("To the latest move", "Back one move").sees("Ben places in Melandru").look("replay")
	ben.open("/hardware").sees("firmware 1.0.0").look("hardware")
	ben.open("/games").sees("Ada won").look("all-games").tap("Ada v Ben")
	ada.tap("Rematch").sees("Ben to move")
	ben.tap("Go to the rematch").sees("Your move").sees("Take out")
	screen.sees("Ben to move")
}
