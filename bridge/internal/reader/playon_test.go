package reader

import (
	"strings"
	"testing"
)

func (h *hands) awaits(part string) *hands {
	h.Helper()
	if status := Describe(h.game, h.state); h.state.Asking() != nil || !strings.Contains(status.Pending, part) || len(status.Chores) > 0 {
		h.Fatalf("the table asks %+v and shows %+v, want it to wait with %q", h.state.Asking(), status, part)
	}
	return h
}

const (
	wakesHammer = "place light balthazar"
	hammersOwn  = "remove light balthazar"
)

func pulledOwnPeg(t *testing.T, setup string) *hands {
	t.Helper()
	return startWith(t, setup).do("+b -b").records(wakesHammer).awaits("The light Balthazar peg that was just played has come out.")
}

func TestTheNextPegShowsThatTheHammerTookThePegJustPlayed(t *testing.T) {
	pulled := func() *hands { return pulledOwnPeg(t, "light balthazar 1") }
	pulled().do("+K").records(wakesHammer, hammersOwn, "place dark kormir").quiet().owes()
	pulled().tap(hammersOwn).quiet().owes()
	pulled().do("+b").records(wakesHammer).quiet()
}

func TestATakebackIsNeverAssumed(t *testing.T) {
	pulled := func() *hands { return pulledOwnPeg(t, "light balthazar 1") }
	pulled().do("+k").records(wakesHammer).asks("Take the move back?").press(yes).records("place light kormir").quiet()
	// The same peg goes in again two moves later, which is not the peg being put back.
	pulled().do("+k +G +b").asks("Take the move back?").press(yes).records("place light kormir", "place dark grenth", wakesHammer)
	h := pulled()
	h.TapUndo()
	h.records().quiet().owes()
}

func TestAQuestionThatIsNotPutCannotBeAnswered(t *testing.T) {
	h := pulledOwnPeg(t, "light balthazar 1").press(yes).press(no).records(wakesHammer).awaits("play on")
	if _, err := Settle(h.game, h.state, 0); err == nil {
		t.Error("it was answered")
	}
}

func TestTheNextPegShowsThatAPegPutStraightBackWasAMove(t *testing.T) {
	back := func() *hands {
		return startWith(t, "light balthazar 1, dark lyssa 1").do("+b -L +L").awaits("The dark Lyssa peg that was just removed is back in.")
	}
	back().do("+g").records(wakesHammer, "remove dark lyssa", "place dark lyssa", "place light grenth").quiet()
	back().do("-b").records(wakesHammer, "remove dark lyssa").asks("Take back the move that removed it?")
}

func TestTheNextPegShowsWhetherBrimstoneEffigyPlacedOne(t *testing.T) {
	placed := func() *hands { return startWith(t, "light balthazar 3").do("+b +G").awaits("Brimstone Effigy") }
	placed().do("+K").records("place light balthazar", "place dark grenth", "place dark kormir").quiet()
	placed().do("+l").records("place light balthazar", "decline", "place dark grenth", "place light lyssa").quiet()
}

func TestATurnOfTwoPlacementsIsWaitedOut(t *testing.T) {
	startWith(t, "light balthazar 1", "pieces: 2").do("+b -b +k").records(wakesHammer).awaits("play on").
		do("+G").records(wakesHammer, hammersOwn, "place light kormir", "place dark grenth").quiet()
}

func TestNothingWaitsThatWouldKeepThePlayersFromAPowerOrTheCoachFromItsMove(t *testing.T) {
	startWith(t, "light balthazar 1, dark lyssa 2").do("+b -L +L").asks("Take back the move that removed it?")
	h := startWith(t, "light balthazar 1").do("+b")
	h.state.Absent = "dark"
	h.do("-b").asks("Take the move back?")
}

func TestAGapEndsTheWaitForTheNextPeg(t *testing.T) {
	// If dark's move left no trace while the cable was out, light's next peg would pass for proof that the Effigy was declined.
	startWith(t, "light balthazar 3").do("+b +G").awaits("Brimstone Effigy").unplugged("").asks("Did Brimstone Effigy place it?").
		do("+l").records("place light balthazar")
}

func TestASlipDoesNotSettleADoubtForGood(t *testing.T) {
	// Light has taken its move back, and a dark peg goes in out of turn.
	slipped := func() *hands {
		return pulledOwnPeg(t, "light balthazar 1").do("+K -K").asks("The dark Kormir peg that was just played has come out.")
	}
	slipped().answer("Yes, and go back to before “Place light Balthazar”").records().quiet().owes()
	slipped().answer("Yes, take it back").records(wakesHammer, hammersOwn).do("+k").answer("Place light Kormir").records("place light kormir")

	// Opposing Gods takes this one, so putting it right would look like a chore.
	pulledOwnPeg(t, "light balthazar 1, dark lyssa 1").do("+K").records(wakesHammer).asks("Take the move back?")
}

func TestAPlainPegAfterMercysChoresIsSimplyRecorded(t *testing.T) {
	// Each peg that goes back into an emptied domain would also have been a legal move.
	tidied := func() *hands {
		return startWith(t, "light kormir 1, dark grenth 2, light balthazar 1, dark dwayna 1", "opposing: off").do("+k").press(yes).
			do("-G -G -b -D +G +b +D").records("place light kormir", "accept").quiet().owes()
	}
	tidied().do("+G").records("place light kormir", "accept", "place dark grenth").quiet()
	tidied().do("+D").records("place light kormir", "accept", "place dark dwayna").quiet()

	// The coach may move before the next chore is done, and the other reading would then never be heard.
	h := tidied()
	h.state.Absent = "light"
	h.do("+D").records("place light kormir", "accept").asks("A dark Dwayna peg went in")
}

func TestAnAnswerNamesThePowerThatItUsesAndTheMovesThatItReplaces(t *testing.T) {
	startWith(t, "light melandru 1").do("+m +K").answer("Do not use Sheltered Roots").records("place light melandru", "decline", "place dark kormir")
	startWith(t, "light kormir 1, dark dwayna 2").do("+k +G").answer("Use Mercy").records("place light kormir", "accept", "place dark grenth")
	startWith(t, "light grenth 3, dark lyssa 4").do("+g -L -L -L +K -L").answer("Empty Lyssa, then place dark Kormir (in place of the last 2 moves)").
		records("place light grenth", "clear lyssa", "place dark kormir")
}

func TestAWaitingPegSaysHowToTakeItBackWithoutLosingTheMoveBefore(t *testing.T) {
	startWith(t, "light balthazar 3").do("+b +G").awaits("If it was a mistake, take the peg out again.").do("-G").records("place light balthazar").quiet().owes()
}

func TestAQuestionStartsWithWhatHandsDid(t *testing.T) {
	startWith(t, "light melandru 1").do("+m +K").asks("A dark Kormir peg went in, but a power is still waiting for an answer. Sheltered Roots")
	startWith(t, "").do("+L +g").asks("A dark Lyssa peg went in, and no move was recorded. That would be legal now. Should it count as this move?")
	startWith(t, "").unplugged("+g +K +l").
		asks("A light Grenth peg, a dark Kormir peg and a light Lyssa peg went in. More than one series of moves could have done that. Which of these was played?")
	startWith(t, "light melandru 1").unplugged("-m +K").asks("A dark Kormir peg went in, and a light Melandru peg came out. That makes sense only if")
	startWith(t, "dark lyssa 1, light dwayna 1").unplugged("+l +l +g +D +D +K").asks("6 pegs moved at once.")
}
