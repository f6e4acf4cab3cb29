package sixgods

import (
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

func positionAfter(t *testing.T, setup, moves string) Position {
	t.Helper()
	game, err := engine.ReadRecord([]byte("game: sixgods\nsetup: " + setup + "\n" + moves))
	expect.NoError(t, err)
	preview := func(move string) ([]engine.Event, error) { return game.Preview(engine.Spectator, move) }
	return Position{View: game.View(engine.Spectator), Name: game.Name, Preview: preview}
}

func TestADomainWithNoMoveGivesItsOneReason(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		setup, moves string
		domain       pegs.God
		want         string
	}{
		{"", "place grenth\nplace lyssa", pegs.Grenth, "Light chose Grenth last time, and may not place there twice running."},
		{"light dwayna 3", "place dwayna\nbar lyssa", pegs.Lyssa, "Dark is barred from Lyssa by Shining Bulwark, and may not place a peg there yet."},
		{"light kormir 1, dark grenth 2", "place kormir", pegs.Lyssa, "Light must first choose whether to use Mercy."},
		{"light melandru 1, dark balthazar 1", "place melandru\naccept\nplace balthazar", pegs.Melandru, "The two light Melandru pegs are sheltered, so only Early Grave can remove them."},
		{"light grenth 3", "place grenth", pegs.Lyssa, "Lyssa is already empty."},
		{"light balthazar 3, dark lyssa 5", "place balthazar\nplace dark lyssa in grenth", pegs.Lyssa, "All six dark Lyssa pegs are already on the board."},
	} {
		if got := whyNot(positionAfter(t, c.setup, c.moves), c.domain); got != c.want {
			t.Errorf("it says %q, want %q", got, c.want)
		}
	}
}

func TestAButtonForAPowerNamesIt(t *testing.T) {
	t.Parallel()
	p := positionAfter(t, "light kormir 1, dark grenth 2", "place kormir")
	if yes, no := p.Label(pegs.MustMove("accept")), p.Label(pegs.MustMove("decline")); yes != "Use Mercy" || no != "Do not use Mercy" {
		t.Errorf("the buttons are %q and %q", yes, no)
	}
}

func TestAScreenReaderIsToldOfStraysShelterAndClaims(t *testing.T) {
	t.Parallel()
	p := positionAfter(t, "light melandru 1, dark balthazar 3", "place melandru\naccept\nplace balthazar\nplace dark lyssa in melandru")
	const want = "Melandru: 2 light pegs, 1 stray dark Lyssa peg. Two light pegs are sheltered. Light has the claim. There is no move here"
	if got := drawPlay(p).wedges[pegs.Melandru].label; got != want {
		t.Errorf("it is told %q", got)
	}
}
