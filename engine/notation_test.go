package engine

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestEachKindOfMoveHasItsSpelling(t *testing.T) {
	for text, want := range map[string]Notation{
		"roll 3 5":        {Kind: MoveRoll, Faces: []int{3, 5}},
		"roll total 11":   {Kind: MoveRoll, Summed: true, Total: 11},
		"roll":            {Kind: MoveAppRoll},
		"roll all":        {Kind: MoveAppRollAll},
		"resign":          {Kind: MoveResign},
		"resign dark":     {Kind: MoveResign, Seat: "dark"},
		"abandon":         {Kind: MoveAbandon},
		"abandon ship":    {Kind: MoveChoice, Text: "abandon ship"},
		"rolling 3":       {Kind: MoveChoice, Text: "rolling 3"},
		`sun name "Roll"`: {Kind: MoveChoice, Text: `sun name "Roll"`},
		"":                {Kind: MoveChoice},
	} {
		if got := ParseMove(text); !reflect.DeepEqual(got, want) || want.String() != text {
			t.Errorf("%q is read as %#v, and %#v is written as %q", text, got, want, want)
		}
	}
	if got := ParseMove("roll x 2").Faces; !slices.Equal(got, []int{0, 2}) {
		t.Errorf("a face that is no number gave %v", got)
	}
	if got := (Notation{Kind: MoveRoll, Summed: true}).String(); got != "roll total" {
		t.Errorf("a total that is not given yet is written as %q", got)
	}
}

func randomNotation(random *rand.Rand) Notation {
	faces := make([]int, 1+random.IntN(12))
	for i := range faces {
		faces[i] = 1 + random.IntN(dieFaces)
	}
	all := []Notation{
		{Kind: MoveRoll, Faces: faces},
		{Kind: MoveRoll, Summed: true, Total: 1 + random.IntN(72)},
		{Kind: MoveResign, Seat: []string{"", "light", "north", "flame"}[random.IntN(4)]},
		{Kind: MoveAbandon},
		{Kind: MoveAppRoll},
		{Kind: MoveAppRollAll},
	}
	return all[random.IntN(len(all))]
}

// typedLoosely returns the text with its letter case and spacing changed at random.
func typedLoosely(text string, random *rand.Rand) string {
	var typed strings.Builder
	for _, letter := range strings.Split(" "+text+" ", "") {
		if letter == " " {
			letter = []string{" ", "  ", "\t", "\u00a0"}[random.IntN(4)]
		} else if random.IntN(2) == 0 {
			letter = strings.ToUpper(letter)
		}
		typed.WriteString(letter)
	}
	return typed.String()
}

func TestAWrittenMoveReadsBackHoweverItIsTyped(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		want := randomNotation(random)
		for _, text := range []string{want.String(), typedLoosely(want.String(), random)} {
			if got := ParseMove(text); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q is read as %#v, want %#v", text, got, want)
			}
		}
	}
}

func TestAMoveThatWasMadeHasItsKindForEveryViewer(t *testing.T) {
	withGuess(t)
	game := mustRead(t, "game: guess\nodd hide 1\nhide 2\ndraw odd\nroll 5 6")
	for want, after := range map[MoveKind]*Game{
		MoveChoice:   game.After(1),
		MoveDraw:     game.After(3),
		MoveRoll:     game,
		MoveResign:   mustPlay(t, game, "Resign Odd"),
		MoveAbandon:  mustPlay(t, game, "abandon"),
		MovePauseEnd: firstPauseEnded(t),
	} {
		for _, viewer := range append(after.Seats(), Spectator, Referee) {
			if got := after.LastMove(viewer); got.Kind != want {
				t.Errorf("%q sees %+v, want the kind %s", viewer, got, want)
			}
		}
	}
}

func firstPauseEnded(t *testing.T) *Game {
	t.Helper()
	game, random := mustRead(t, "game: goodvsbad"), rand.New(rand.NewPCG(1, 0))
	for game.EndPause() == "" {
		game = mustPlay(t, game, game.nextInSelfplay((*Game).randomMove, random))
	}
	return mustPlay(t, game, game.EndPause())
}

func TestARefusedRollIsQuotedAsItWasWritten(t *testing.T) {
	withGuess(t)
	game := mustRead(t, "game: guess\nodd hide 1\nhide 2\ndraw odd")
	for move, reason := range map[string]string{
		"roll":         `The game needs a roll first. To give one as a move, write "roll" and the faces, 2 in all.`,
		"roll all":     `The game needs a roll first. To give one as a move, write "roll" and the faces, 2 in all.`,
		"roll 03 1":    `A die cannot show "03"; its faces are 1 to 6.`,
		"roll 1 six":   `A die cannot show "six"; its faces are 1 to 6.`,
		"roll total 7": "This roll needs the face of each die, so a total will not do.",
	} {
		if _, err := game.Play("odd", move); err == nil || err.Error() != reason {
			t.Errorf("%q gave %v", move, err)
		}
	}
}
