package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/spellbook"
)

func openBook(t *testing.T) table {
	t.Helper()
	game, err := engine.Start("spellbook", nil)
	if err != nil {
		t.Fatal(err)
	}
	return table{t, game}
}

func (t table) north() spellbook.Side {
	return t.game.View(engine.Spectator).State.(spellbook.View).Sides["north"]
}

func (t table) tells(want string) table {
	t.Helper()
	var story []string
	for _, event := range t.game.LastMove(engine.Spectator).Events {
		story = append(story, event.Text)
	}
	if got := strings.Join(story, " "); !strings.Contains(got, want) {
		t.Fatalf("the move is told as %q, want %q", got, want)
	}
	return t
}

func (t table) awaits(want engine.Dice) table {
	t.Helper()
	if got := t.game.View(engine.Spectator).Dice; got == nil || *got != want {
		t.Fatalf("the roll awaited is %+v, want %+v", got, want)
	}
	return t
}

// round ends north's turn, plays south's, and throws for north's next.
var round = []string{"end", "roll 1 1", "end", "roll 1 1"}

func TestAll36ThrowsNameTheRightSpell(t *testing.T) {
	book := [6][]string{
		{"Control", "Freezing", "Speed", "Transportation", "Flying", "Transformation"},
		{"Invisibility", "Red Dragon", "Blue Dragon", "Genie", "Gorgon"},
		{"Giant", "Healing", "Deflection", "Shield"},
		{"Fireball", "Strength", "Time Reversal"},
		{"Minefield", "Multiplication"},
		{"Resurrection"},
	}
	for throw := range 36 {
		one, other := throw/6, throw%6
		name := book[min(one, other)][max(one, other)-min(one, other)]
		thrown := openBook(t).play(fmt.Sprint("roll ", one+1, other+1)).tells(name + " goes into the reserve")
		if reserve := thrown.north().Reserve; !maps.Equal(reserve, map[string]int{strings.ToLower(name): 1}) {
			t.Errorf("%d and %d gave %v, want %s", one+1, other+1, reserve, name)
		}
		thrown.play("cast " + name).tells("North casts " + name)
	}
}

func TestSB1SidesTakeTurnsToShakeAndMayCastInEither(t *testing.T) {
	south := openBook(t).awaits(engine.Dice{Seat: "north", Count: 2, Colour: "black", Why: "for a spell"}).
		play("roll 3 5", "end").awaits(engine.Dice{Seat: "south", Count: 2, Colour: "black", Why: "for a spell"}).play("roll 4 4")
	if view := south.game.View("north"); *view.ToMove != "south" || !slices.Equal(view.Waiting, []string{"south", "north"}) {
		t.Errorf("north sees %+v", view)
	}
	south.refuses("north end", "SB-1").play("cast fireball", "north cast deflection").tells("North casts Deflection")
}

func TestSB2TheReserveHasNoLimitAndCastingSpendsIt(t *testing.T) {
	game := openBook(t).play("roll 2 3").refuses("cast giant", "SB-2")
	for range 50 {
		game = game.play(round...)
	}
	game = game.play("cast red").refuses("north cast red dragon", "SB-2").refuses("cast trans", "")
	if reserve := game.north().Reserve; !maps.Equal(reserve, map[string]int{"control": 50}) {
		t.Errorf("the reserve is %v", reserve)
	}
}

func TestSB3TheWhiteDieIsRolledToTravel(t *testing.T) {
	openBook(t).play("roll 1 1", "travel").awaits(engine.Dice{Seat: "north", Count: 1, Colour: "white", Why: "to travel"}).
		play("roll 5").tells("North rolls 5 to travel")
}

func TestSB4TheHighestDieWinsAFightAndATieIsLeftToThePlayers(t *testing.T) {
	defending := openBook(t).play("roll 1 1").refuses("fight 7 v 1", "SB-4").play("fight 3 v 2").
		awaits(engine.Dice{Seat: "north", Count: 3, Colour: "white", Why: "to attack"}).play("roll 4 4 1").
		awaits(engine.Dice{Seat: "south", Count: 2, Colour: "white", Why: "to defend"})
	defending.play("roll 3 3").tells("North wins the fight, 4 to 3").awaits(engine.Dice{Seat: "south", Count: 1, Colour: "white", Why: "for damage"})
	defending.play("roll 1 5").tells("South wins the fight, 5 to 4").awaits(engine.Dice{Seat: "north", Count: 1, Colour: "white", Why: "for damage"})
	defending.play("roll 2 4").tells("The fight is a tie").play("damage south", "roll 1", "end")
}

func TestSB5DamageIsAScratchAWoundOrDeath(t *testing.T) {
	for face, want := range []string{"scratch", "scratch", "is wounded", "is wounded", "is dead", "is dead"} {
		openBook(t).play("roll 1 1", "damage south", fmt.Sprint("roll ", face+1)).tells(want)
	}
}

func TestGG39TheGenieGrantsThreeWishes(t *testing.T) {
	openBook(t).play("roll 2 5").refuses("wish", "GG-39").play("cast genie", `wish "to walk on water"`).tells("has 2 wishes left. “to walk on water”").
		play(round...).play("wish", "wish").refuses("north wish", "GG-39")
}

func TestGG36InvisibilityLastsFourOfItsOwnersTurns(t *testing.T) {
	game := openBook(t).play("roll 2 2").refuses("reappear", "GG-36").play("cast invisibility")
	if early := game.play("reappear").north().Invisible; len(early) != 0 {
		t.Errorf("after reappearing: %v", early)
	}
	for left := 4; left > 1; left-- {
		if got := game.north().Invisible; !slices.Equal(got, []int{left}) {
			t.Fatalf("the turns left are %v, want %d", got, left)
		}
		game = game.play(round...)
	}
	if late := game.play("end").tells("Four turns are up").north().Invisible; len(late) != 0 {
		t.Errorf("after four turns: %v", late)
	}
}

func TestANoteIsKeptExactly(t *testing.T) {
	const note = `=1+1 <b>"Burn" #2: 100%s \ ✨`
	thrown := openBook(t).play("roll 2 3")
	cast := thrown.play(fmt.Sprintf("CAST Red-Dragon %q", note)).tells(note)
	read, err := engine.ReadRecord([]byte(cast.game.Record()))
	if err != nil || read.Record() != cast.game.Record() {
		t.Fatalf("%s does not read back: %v", cast.game.Record(), err)
	}
	thrown.play("cast red dragon “on the bridge”").tells("“on the bridge”")
	thrown.refuses(`cast red dragon "open`, "").refuses(`cast red dragon "a\nb"`, "").refuses(`"x"`, "").
		refuses(`cast red dragon "`+strings.Repeat("x", 201)+`"`, "")
}
