package samplegames

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// PlayedGemGuardian returns a game of Gem Guardian as "pegwarden selfplay" numbers them.
func PlayedGemGuardian(t testing.TB, number uint64) *engine.Game {
	t.Helper()
	game, err := engine.Start("gemguardian", nil)
	expect.NoError(t, err)
	game, err = engine.Selfplay(context.Background(), game, rand.New(rand.NewPCG(1, number)))
	expect.NoError(t, err)
	return game
}

// PlayedEyeOfTheWorld returns a game of The Eye of the World as "pegwarden selfplay" numbers them.
func PlayedEyeOfTheWorld(t testing.TB, number uint64) *engine.Game {
	t.Helper()
	game, err := engine.Start("eyeoftheworld", nil)
	expect.NoError(t, err)
	game, err = engine.Selfplay(context.Background(), game, rand.New(rand.NewPCG(1, number)))
	expect.NoError(t, err)
	return game
}

// NextEndlessMove picks random moves that never win, and never raise a question when hands play them.
func NextEndlessMove(game *engine.Game, random *rand.Rand) (pegs.Move, *engine.Game) {
	legal := game.View(engine.Referee).Legal
	for _, i := range random.Perm(len(legal)) {
		move := pegs.MustMove(legal[i])
		next, err := game.Play(engine.Referee, legal[i])
		if err == nil && !next.Over() && next.View(engine.Referee).State.(sixgods.View).Power == "" {
			return move, next
		}
	}
	// Every move wakes a power with a choice, so one move is taken back instead.
	return pegs.Move{Verb: pegs.Decline}, game.After(game.Moves() - 1)
}

// LongSixGods returns a game under way, of at least so many moves.
func LongSixGods(b testing.TB, moves int) *engine.Game {
	b.Helper()
	game, err := engine.Start("sixgods", nil)
	expect.NoError(b, err)
	for random := rand.New(rand.NewPCG(1, 1)); game.Moves() < moves; {
		_, game = NextEndlessMove(game, random)
	}
	return game
}
