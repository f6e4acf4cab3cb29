package engine

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var mixedGames = flag.Int("mixed", 6, "how many games each purposeful player plays against random ones")

// TestPlayersCopeWithWhateverPeopleDo gives one seat to a game's player, and the rest to people who
// move at random, raise hands and resign. They also ask it for hints, half-way through their own choices.
func TestPlayersCopeWithWhateverPeopleDo(t *testing.T) {
	for _, described := range catalog {
		if described.Player == nil {
			continue
		}
		for seed := range toolbox.Repeats(*mixedGames, 1) {
			options := map[string]string{}
			for i, option := range described.Options {
				// The options change at different rates, so that they meet in many combinations.
				if len(option.Choices) > 0 {
					options[option.Key] = option.Choices[(seed+i*(seed/2))%len(option.Choices)]
				}
			}
			t.Run(fmt.Sprint(described.ID, " seed ", seed, " ", options), func(t *testing.T) {
				game, err := Start(described.ID, options)
				if err != nil {
					t.Fatal(err)
				}
				playAmongPeople(t, game, rand.New(rand.NewPCG(uint64(seed), 1)))
			})
		}
	}
}

func playAmongPeople(t *testing.T, game *Game, random *rand.Rand) {
	t.Helper()
	// Some options let a game go on for ever.
	const longest, hintEvery = 2500, 4
	seats := game.step.state.Seats()
	own := seats[random.IntN(len(seats))]
	for !game.Over() && game.Moves() < longest {
		waiting := game.step.turn.Waiting
		mover := waiting[random.IntN(len(waiting))]
		switch {
		case !isPlayer(mover):
			game = mustPlay(t, game, game.randomMove(random))
		case mover == own:
			game = followPlayer(t, game, own, random)
		default:
			if random.IntN(hintEvery) == 0 {
				followPlayer(t, game, mover, random)
			}
			game = mustPlay(t, game, game.lineFor(mover, byVerb(game.step.state.Legal(mover), random)))
		}
		if person := seats[random.IntN(len(seats))]; person != own {
			game = interrupt(game, string(person), random)
		}
	}
}

// byVerb picks a verb first, so that one with many moves does not crowd out the rest.
func byVerb(legal []string, random *rand.Rand) string {
	verbOf := func(move string) string { verb, _, _ := strings.Cut(move, " "); return verb }
	slices.Sort(legal)
	verbs := slices.CompactFunc(slices.Clone(legal), func(one, other string) bool { return verbOf(one) == verbOf(other) })
	verb := verbOf(verbs[random.IntN(len(verbs))])
	legal = slices.DeleteFunc(legal, func(move string) bool { return verbOf(move) != verb })
	return legal[random.IntN(len(legal))]
}

// interrupt now and then has a person raise a hand, or leave a game that others can finish.
func interrupt(game *Game, person string, random *rand.Rand) *Game {
	move := ""
	if random.IntN(10) == 0 {
		move = "hand up"
	} else if len(game.Seats())-len(game.step.turn.Left) > 2 && random.IntN(300) == 0 {
		move = "resign"
	}
	if next, err := game.Play(person, move); err == nil {
		return next
	}
	return game
}

// followPlayer makes the player's moves for a seat until the game waits for somebody else.
func followPlayer(t *testing.T, game *Game, seat rules.Seat, random *rand.Rand) *Game {
	t.Helper()
	for met := []*Game{game}; slices.Contains(game.step.turn.Waiting, seat); met = append(met, game) {
		legal := game.step.state.Legal(seat)
		move := game.rules.Player(seat, game.step.state.View(seat), legal, random)
		if !slices.Contains(legal, move) {
			t.Fatalf("%s's player chose %q, which is not legal after\n%s", seat, move, game.Record())
		}
		if game = mustPlay(t, game, game.lineFor(seat, move)); slices.ContainsFunc(met, game.SameState) {
			t.Fatalf("%s's player has gone round in a circle:\n%s", seat, game.Record())
		}
	}
	return game
}
