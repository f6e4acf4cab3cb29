package engine

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// foldedAndWhole returns a game of random moves both ways. It is folded all through, however short it is.
func foldedAndWhole(t *testing.T, id string) (folded, whole *Game) {
	t.Helper()
	whole, err := Start(id, nil)
	if err != nil {
		t.Fatal(err)
	}
	folded = whole
	folds, random := folder{}, rand.New(rand.NewPCG(1, 1))
	for tries := 0; whole.Moves() < 3*foldLength && tries < 10*foldLength; tries++ {
		move := whole.randomMove(random)
		if next, _ := whole.Play(Referee, move); !next.Over() {
			folds.pass(folded)
			whole = next
			folded, _ = folded.Play(Referee, move)
		}
	}
	return folded, whole
}

func TestAFoldedGameHasTheSameHistory(t *testing.T) {
	ids := []string{"goodvsbad", "spellbook", "gemguardian"}
	for _, id := range ids[:toolbox.Repeats(len(ids), 1)] {
		t.Run(id, func(t *testing.T) {
			folded, whole := foldedAndWhole(t, id)
			if folded.After(foldLength).step.fold == nil {
				t.Fatalf("its %d moves have no fold", folded.Moves())
			}
			if folded.Record() != whole.Record() {
				t.Fatal("the records differ")
			}
			for _, moves := range []int{-1, 0, 1, 9, foldLength - 1, foldLength, foldLength + 1, 2*foldLength - 5, 2 * foldLength, 9 * foldLength} {
				for _, viewer := range append(whole.Seats(), Spectator, Referee) {
					tell := func(g *Game) []any {
						at, known := g.After(moves), g.AfterKnown(viewer, moves)
						return []any{at.View(viewer), at.LastMove(viewer), at.BeforeDraws().Moves(), at.Record(), known.Moves(), known.LastMove(viewer), at.LastPlayed(viewer).Moves()}
					}
					if !reflect.DeepEqual(tell(folded), tell(whole)) {
						t.Errorf("they differ for %q after %d moves", viewer, moves)
					}
				}
			}
		})
	}
}

func TestASearchOfALongGameLooksAtFewOfItsSteps(t *testing.T) {
	game, err := Start("goodvsbad", nil)
	if err != nil {
		t.Fatal(err)
	}
	for game = mustPlay(t, game, "moon keep"); game.Moves() < 20*foldLength; {
		game = mustPlay(t, mustPlay(t, game, "sun hand up"), "sun hand down")
	}
	looks := 0
	early := game.step.latest(func(s *step) bool { looks++; return s.number <= foldLength-1 })
	public := game.step.lastWhere(func(s *step) bool { looks++; return tells(s.events, Spectator) }, func(s *step) int { return s.known(Spectator) })
	if early.number != foldLength-1 || public.number != 1 || looks > 2*foldLength {
		t.Errorf("it found moves %d and %d, with %d looks", early.number, public.number, looks)
	}
}
