package goodvsbad

import (
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

func TestGB1And2TheRingForEachNumberOfPlayers(t *testing.T) {
	for seats, connector := range map[int]string{2: ". . E . . F . . G . . F . . E . .,", 3: ". . E . . F . . E . .,", 4: ". . E . .,", 5: ". . E . .,", 6: ". . E . .,"} {
		g := begin(t, seats).shows("sun   " + connector).shows("sun hero on sun").shows("moon villain on moon")
		g.equal("the ring", len(g.seen("").Spaces), seats*(len(strings.Fields(connector))+1)).equal("the space before the first base", g.from(0, -1).connector(), seatNames[seats-1])
	}
}

func TestGB3EachItemGivenUpBuysAPointAndTheRestAreDealtAtTheEnd(t *testing.T) {
	g := begin(t, 2).play(slices.Repeat([]string{"moon buy might"}, 10)...).refuses("moon buy smarts", "GB-3", "no face-down Item")
	g.play("moon return might", "moon keep").equal("who is awaited", g.Turn().Waiting, "[sun]").equal("the hand", len(g.players[1].hand), 0)
	g.play(slices.Repeat([]string{"buy special"}, 10)...).play("keep", "draw teleport", "draw teleport", "draw horse", "draw negation", "draw goodness")
	g.shows("moon holds 3 cards, Horse").shows("sun holds 2 cards").shows("moon hero", "Might 10").equal("the Items left", len(g.piles[itemDeck]), 42)
}

func created(t *testing.T, names ...string) *table {
	t.Helper()
	g := begin(t, len(names))
	for i, name := range slices.Backward(names) {
		g.play(string(seatNames[i]) + " keep " + name)
	}
	for g.mover() == rules.Deck {
		g.play(g.Legal(rules.Deck)[0])
	}
	return g
}

func TestGB4FiguresStartAlikeAndChangeSeparately(t *testing.T) {
	created(t, "", "").shows("sun hero on sun, Agility 1, Might 1, Smarts 1, Flight 1,").shows("sun villain on sun, Agility 1, Might 1, Smarts 1, Flight 1,")
	landing(t, "hero", "sun").shows("sun hero", "Flight 3").shows("sun villain", "Flight 2")
}

func TestGB5SpecialsAreNamedInSeatOrderAndADiePicksWhoBegins(t *testing.T) {
	g := created(t, `"=1+1 <B>"`, `"=1+1 <b>"`, "“Telepathy”", "", "might")
	g.shows("sun hero", "=1+1 <B> 1").shows("moon hero", "Flight 1").shows("star hero", "Telepathy 1").shows("bolt hero", "Frost 1").shows("leaf hero", "Magnetism 1")
	g.shows("sun holds 12 cards").play("roll 6").asks(rules.Dice, firstStep).play("roll 5").asks("leaf", windowStep)
	begin(t, 2).refuses(`sun keep "twenty-one characters"`, "GB-5", "longer than 20").refuses(`sun keep "a\nb"`, "GB-5", "cannot be shown").refuses(`sun keep "open`, "GB-5", "quoted")
}

func TestGB6AnEmptyDeckTakesItsDiscardsAndRestsDoNotAddUp(t *testing.T) {
	g := arrange(t, "sun hero at star10", "sun villain rests 1", "sun holds weak monsters")
	g.piles[eventDeck] = nil
	g.fork().play("done", "roll 1 1", "move hero clockwise").done()
	g.play("play weak monsters", "done", "roll 1 1", "move hero clockwise").offers("draw weak monsters").discarded(eventDeck)

	g = landing(t, "hero", "sun4", "sun4 bad 6 rest").play("roll 3")
	m := g.begin("")
	m.rest(0, 1)
	g.equal("the rest", m.figures[0].rest, 3)
}

func TestGB7EitherFigureMovesFirstAndTheHandIsCheckedOnlyAsTheTurnEnds(t *testing.T) {
	g := arrange(t, slices.Concat(slices.Repeat([]string{"sun holds teleport", "moon holds goodness"}, 7), []string{"sun holds horse"})...)
	g.play("done", "roll 1 1").offers("move hero clockwise", "move hero anticlockwise", "move villain clockwise", "move villain anticlockwise")
	g.play("move villain clockwise").offers("move hero clockwise", "move hero anticlockwise").play("move hero anticlockwise").done()
	g.play("done").offers("discard horse", "discard teleport").play("discard horse").offers("discard teleport").play("discard teleport")
	g.asks("moon", windowStep).shows("moon holds 7").shows("sun holds 6")
	arrange(t, "sun hero rests 1", "sun villain rests 2").play("done").done().play("done").shows("sun villain", "rests 1")
}

func TestGB8MovesAreExactAndAFigureMayStayRatherThanLandOnItsOwnSide(t *testing.T) {
	g := arrange(t, "star8 good 1", "sun1 marked traps", "star11 marked traps").play("done", "roll 1 3").refuses("stay villain", "GB-8", "would not land it on a Bad space")
	g.play("stay hero").shows("sun hero on sun,", "Flight 2").offers("move villain clockwise", "move villain anticlockwise")
	arrange(t).play("done", "roll 6 6", "move hero anticlockwise").shows("sun hero on star,")
	arrange(t, "sun4 bad 2").play("done", "roll 2 2", "stay villain").shows("sun villain on sun,")
	arrange(t, "sun hero wears super armour").play("done", "roll 1 2", "move hero clockwise").shows("sun hero on sun1,")
}

func TestGB9DuelsComeBeforeTheSpaceWhichALoserNeverMeets(t *testing.T) {
	g := landing(t, "hero", "sun4", "moon villain at sun4").play("duel might")
	g.fork().play("roll 6 6", "roll 1 1").shows("sun   . . E +1")
	g.play("roll 1 1", "roll 6 6").shows("sun   . . E . ")
}

func TestGB10ABaseHasNoDuelsAndTeachesItsSpecial(t *testing.T) {
	landing(t, "hero", "moon").asks(rules.Deck, drawStep).play("draw teleport").done().shows("sun hero on moon", "Telepathy 1").shows("sun holds 1 card, Teleport")
}

func TestGB11ALandingMarksOrLiftsASpaceAndObeysTheLevelFound(t *testing.T) {
	landing(t, "villain", "sun4").done().shows("sun   . . E -1").equal("the jinx", landing(t, "villain", "sun4").figures[1].jinxed, false)
	landing(t, "hero", "sun4", "sun4 good 1").offers("lift", "decline").play("lift").shows("sun   . . E +2").offers("hop 1 clockwise", "hop 1 anticlockwise", "decline")
	landing(t, "villain", "sun4", "sun4 good 2").offers("hop 2 clockwise", "hop 2 anticlockwise", "decline")
	landing(t, "villain", "sun4", "sun4 bad 5").play("lift").offers("tile event", "tile damage", "tile rest", "tile home").play("tile home").shows("sun villain on sun4", "rests 1")
}

func TestGB12EveryLevelOfGoodAndBad(t *testing.T) {
	on := func(space string, facts ...string) *table {
		t.Helper()
		kind := map[bool]string{true: "villain", false: "hero"}[strings.HasPrefix(space, "good")]
		return landing(t, kind, "sun4", append(facts, "sun4 "+space)...)
	}
	hurt := []string{"sun villain might 0", "sun villain sun-special 1"}
	on("good 1").play("hop 1 clockwise").shows("sun villain on sun5")
	on("good 2").play("hop 2 anticlockwise").shows("sun villain on sun2")
	on("good 3", hurt...).offers("heal might", "heal sun-special", "decline").play("heal might").done().shows("sun villain", "Might 1")
	on("good 3").done()
	on("good 4", hurt...).play("heal might", "heal sun-special").done().shows("sun villain", "Might 1", "Flight 2")
	on("good 5").play("again", "roll 1 3", "move villain clockwise").shows("sun villain on sun8")
	on("good 6 item").play("draw horse").shows("sun holds 1 card, Horse")
	on("good 6 event").play("draw teleport").shows("sun holds 1 card, Teleport")
	on("good 6 cure", append(hurt, "sun villain smarts 5")...).shows("sun villain", "Might 2", "Smarts 5", "Flight 2")
	on("good 6 raise").offers("raise agility", "raise might", "raise smarts").play("raise smarts").shows("sun villain", "Smarts 3")
	on("bad 1").shows("sun hero", "jinxed")
	on("bad 2", "sun5 bad 5", "sun2 bad 5").shows("sun hero on sun5", "rests 1")
	on("bad 3", "sun5 bad 5", "sun2 bad 4").offers("hop 1 clockwise", "hop 2 anticlockwise")
	on("bad 4").play("hurt smarts").shows("sun hero on sun4", "Smarts 1")
	on("bad 5").shows("sun hero on sun4", "rests 1")
	on("bad 6 event").play("draw teleport").shows("sun holds 1 card, Teleport")
	on("bad 6 damage").play("hurt agility").shows("sun hero", "Agility 1")
	on("bad 6 rest").play("roll 4").shows("sun hero on sun4", "rests 4")
	on("bad 6 home", "sun hero tours").shows("sun hero on sun,", "rests 1", "touring", "Flight 2")
}

func TestGB13WorseJinxesAndChains(t *testing.T) {
	landing(t, "hero", "sun4", "sun4 bad 2", "sun5 bad 2").done().shows("sun hero on sun4")
	landing(t, "villain", "sun4", "sun4 bad 2", "sun5 bad 3").play("lift").done()
	landing(t, "hero", "sun4", "sun4 bad 4", "sun hero agility 0", "sun hero might 0").done().shows("sun hero", "Smarts 1")
	landing(t, "villain", "sun4", "sun4 good 1", "sun5 good 1").play("hop 1 clockwise").done()
	landing(t, "villain", "sun4", "sun4 good 5", "sun8 good 5").play("again", "roll 2 2", "move villain clockwise").done()
	g := arrange(t, "sun hero jinxed").play("done", "roll 2 3", "move hero clockwise").shows("sun hero on sun4")
	g.equal("the jinx", g.figures[0].jinxed, false)
	landing(t, "hero", "sun4", "moon villain at sun4", "moon villain jinxed").play("duel might", "roll 3 3", "roll 3 3").shows("moon villain on moon")
}

func TestGB26WindowsGoToTheActivePlayerAndToRaisedHands(t *testing.T) {
	g := arrange(t, "star holds horse", "star holds weapon").play("star hand up", "moon hand up", "done").asks("moon", windowStep)
	g.play("done for now").asks("star", windowStep).play("play horse on hero", "play weapon on hero", "done", "roll 1 1").asks("moon", windowStep)
	g.play("done").asks("sun", moveStep).refuses("play horse on hero", "GB-26", "Ask to play a card")

	fight := arrange(t, "moon villain at sun2", "moon holds prophecy").play("done", "roll 1 1", "moon hand up", "move hero clockwise").asks("moon", windowStep)
	fight.fork().play("play prophecy on moon villain to star", "done").asks("sun", moveStep).shows("sun   . +1")
	fight.play("play prophecy on sun hero to star", "done").asks("sun", moveStep).shows("sun   . . ").shows("sun hero on star", "Flight 2")
}

func TestGB27ARaisedHandIsHiddenAndNothingDependsOnTheCardsHeld(t *testing.T) {
	g := arrange(t).play("done")
	raised := g.fork().play("moon hand up").refuses("moon hand up", "GB-27", "already")
	g.equal("who hears", raised.last.Events[0].Only, "[moon]").equal("Sun's view", raised.Diagram("sun"), g.Diagram("sun")).equal("the hand", raised.seen("sun").Players[1].HandUp, false)
	raised.fork().play("moon hand down", "roll 1 1").asks("sun", moveStep)
	raised.play("roll 1 1").offers("done", "done for now")
	g.equal("the prompt", arrange(t, "moon holds horse").play("done", "moon hand up", "roll 1 1").Turn().Prompt, raised.Turn().Prompt)
}

func TestGB28AnEventWaitsForNegationsWhichResolveNewestFirst(t *testing.T) {
	g := arrange(t, "sun holds extension", "sun holds negation", "star holds negation", "star holds teleport")
	g.pause = 5
	g.refuses("play negation", "GB-25", "only just after").play("play extension").asks(rules.Clock, pauseStep).equal("the pause", g.Turn().Pause, 5)
	g.fork().play("continue").asks("sun", windowStep).shows("sun   . . E . . F . . G")
	g.play("star hand up", "continue").offers("play negation", "done", "done for now").play("play negation")
	g.fork().play("continue").asks("sun", windowStep).shows("sun   . . E . . F . . E").discarded(eventDeck, "Extension", "Negation")
	g.play("sun hand up", "continue", "play negation", "continue").asks("star", replyStep).play("done").shows("sun   . . E . . F . . G")
	g.discarded(eventDeck, "Extension", "Negation", "Negation")
}

func TestGB29ATourCardNeedsALeadInEveryCommonStat(t *testing.T) {
	arrange(t, "sun holds topple the new god", "sun hero leads", "star villain might 3").refuses("play topple the new god on sun", "GB-25", "No Hero is in the lead")
	g := arrange(t, "sun holds topple the new god", "sun holds defeat the supervillain", "moon hero leads", "moon hero at star4").offers("play topple the new god on moon", "done")
	g.play("play topple the new god on moon").shows("moon hero on moon", "touring").discarded(eventDeck)
	arrange(t, "sun holds defeat the supervillain", "sun villain leads").play("play defeat the supervillain on sun").shows("sun villain", "touring")
}

func TestGB30ATourIsWonOnEnteringTheLastBaseAndLostByADefeat(t *testing.T) {
	g := arrange(t, "sun hero tours", "sun hero at sun11", "sun hero wears horse", "sun holds prophecy").play("done", "roll 6 6", "move hero")
	g.fork().play("roll 4", "move hero clockwise").equal("the ending", g.fork().play("roll 4", "move hero clockwise").Turn().Winner, "sun").shows("sun hero on star,")
	g = landing(t, "hero", "moon1", "sun hero tours", "sun holds prophecy").shows("sun hero", "past [moon]").play("play prophecy on sun hero to star").shows("sun hero on star", "past [moon]")
	g.equal("the way to go", g.seen("").Players[0].Figures[0].Tour.ToGo, 2)

	g = arrange(t, "sun holds topple the new god", "sun hero leads", "moon villain at sun2").play("play topple the new god on sun", "done", "roll 1 1", "move hero clockwise")
	g.play("duel might", "roll 1 1 1", "roll 6 6").discarded(eventDeck, "Topple the New God").equal("the tour", g.figures[0].touring, false)
}

func TestTheWayToGoIsTheShortestWalkThatFinishesATour(t *testing.T) {
	g := begin(t, 5)
	const all = 0b11110
	for visited := uint8(0); visited < all; visited += 2 {
		for i := range g.ringSize() {
			at := g.from(0, i)
			least := 2 * g.ringSize()
			for _, next := range []place{g.from(at, 1), g.from(at, -1)} {
				if entered := 1 << next.connector() & all; next.isBase() {
					least = min(least, 1+g.toGo(0, next, visited|uint8(entered)))
				} else {
					least = min(least, 1+g.toGo(0, next, visited))
				}
			}
			g.equal("the way from "+at.String(), g.toGo(0, at, visited), least)
		}
	}
	g.equal("the way once it is done", g.toGo(0, placeNamed("leaf"), all), 0)
}

func TestGB32FromRoundEightTheTourCardsLieOpen(t *testing.T) {
	g := arrange(t, "round 7", "moon holds topple the new god", "sun hero leads", "moon villain at sun2").offers("done").skipTurns(3)
	g.shows("moon holds 0").equal("the open cards", len(g.open), 2).offers("tour hero", "done").play("moon hand up", "tour hero").asks("sun", windowStep).equal("the open cards", len(g.open), 1)
	g.play("moon hand down", "done", "roll 1 1", "move hero clockwise", "duel might", "roll 1 1 1", "roll 6 6").equal("the open cards", len(g.open), 2)

	authors := arrange(t, "round 7", "sun hero leads")
	authors.showdown = false
	authors.skipTurns(3*40).offers("done").equal("the round", authors.round, 47)
}

func TestGB33InTheShowdownAnybodyToursWithADieForEachExtension(t *testing.T) {
	arrange(t, "round 13").offers("done")
	g := arrange(t, "round 14", "moon villain tours", "sun holds extension", "sun hero rests 1").play("play extension").offers("tour hero", "tour villain", "done")
	g.play("tour villain").offers("done").play("done", "roll 1 1", "roll 2", "move villain clockwise").shows("sun villain on sun4")
}

func TestGB34AfterRoundFortyTheBestFigureWins(t *testing.T) {
	for winner, facts := range map[string][]string{"star": nil, "moon": {"moon villain might 3"}, "sun": {"moon villain might 9", "sun hero tours"}} {
		g := arrange(t, append(facts, "round 40")...).skipTurns(3)
		g.equal("the winner", g.Turn().Winner, winner).equal("the ending", g.ending, "time")
	}
}

func TestGB35APoolTakesDiceOfEitherColourAndTheAttackerRollsFirst(t *testing.T) {
	g := landing(t, "hero", "sun4", "moon villain at sun4", "sun hero might 5").play("duel might")
	g.equal("the roll", *g.Turn().Roll, rules.Roll{Seat: "sun", Count: 5, Colour: "any", Why: "to attack", Summed: true})
	g.play("roll 1 1 1 1 1").equal("the roll", *g.Turn().Roll, rules.Roll{Seat: "moon", Count: 2, Colour: "any", Why: "to defend", Summed: true})
}

func TestGB36HandsPurchasesAndDecksAreSecret(t *testing.T) {
	one, other := arrange(t, "moon holds horse"), arrange(t, "moon holds pony")
	one.equal("whether Sun can tell", one.knownTo("sun").Equal(other.knownTo("sun")), true).equal("Moon's hand", one.seen("moon").Players[1].Hand[0].Name, "Horse")
	one, other = begin(t, 2).play("moon buy might", `moon keep "Ice"`), begin(t, 2).play("moon keep")
	one.equal("whether Sun can tell", one.knownTo("sun").Equal(other.knownTo("sun")), true).equal("who reads the move", one.last.Only, "[moon]")
	preview, _ := one.KnownTo("sun").Apply("sun", "keep")
	one.equal("the sentences of a preview", len(preview.Events), 1)
}

func TestGB37CopiesAreListedOnceAndASingleOptionResolvesItself(t *testing.T) {
	arrange(t, "sun holds extension", "sun holds extension").offers("play extension", "done")
	arrange(t, "sun hero wears horse", "sun villain rests 1").play("done", "roll 1 1").asks(rules.Dice, rollStep)
	landing(t, "hero", "sun4", "moon villain at sun4").asks("sun", statStep)
}

func TestWhenOnePlayerLeavesTheRestPlayOn(t *testing.T) {
	g := landing(t, "hero", "sun4", "moon villain at sun4", "moon holds horse", "moon villain wears weapon").play("duel might", "roll 1 1")
	g.fork().play("sun resign").asks("moon", windowStep).shows("sun has left").skipTurns(2).asks("moon", windowStep).equal("the round", g.round, 1)
	g.play("moon resign").done().shows("sun   . . E +1").discarded(itemDeck, "Weapon").equal("the Items left", len(g.piles[itemDeck]), 42)
	g.play("done").asks("star", windowStep).play("sun resign").equal("the winner", g.Turn().Winner, "star")
	begin(t, 3).play("sun keep", "moon keep", "star resign").asks(rules.Deck, drawStep)
}
