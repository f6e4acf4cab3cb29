package samplegames

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// These games go as far as content files and records allow, for the tests and benchmarks of bounded work.

// richGame starts The Eye of the World with 64 regions in a row, r0 to r63, and the largest income that a stage can give.
// Light holds the first so many, and Dark the rest. Their spare armies stand where the two meet.
func richGame(t testing.TB, lights int) *engine.Game {
	t.Helper()
	const regions, territories, armies = 64, 16, 200
	var stage strings.Builder
	stage.WriteString(`name = "Riches"
rounds = 100
regions-per-army = 1
places-first = "light"
moves-first = "light"
wins-ties = "dark"
light = { armies = 200 }
dark = { armies = 200 }
objectives = [{ side = "light", name = "Dawn", landless = true }, { side = "dark", name = "Dusk", landless = true }]
`)
	for i := range territories {
		fmt.Fprintf(&stage, "[[territories]]\nname = 't%d'\nbonus = 50\n", i)
	}
	for i := range regions {
		holder, neighbours := map[bool]string{true: "light", false: "dark"}[i < lights], ""
		for _, other := range []int{i - 1, i + 1} {
			if other >= 0 && other < regions {
				neighbours += fmt.Sprintf("'r%d',", other)
			}
		}
		spare := map[int]int{lights - 1: armies - lights, lights: armies - (regions - lights)}[i]
		fmt.Fprintf(&stage, "[[regions]]\nname = 'r%d'\nterritory = 't%d'\nat = [%d, %d]\nneighbours = [%s]\nholder = '%s'\narmies = %d\n",
			i, i*territories/regions, i%8*10, i/8*10, neighbours, holder, 1+spare)
	}
	game, err := engine.Start("eyeoftheworld", map[string]string{"stage": stage.String()})
	expect.NoError(t, err)
	return game
}

// hoard has each side deploy all its armies to one region and do nothing else, until Light has deployed in a certain round.
func hoard(t testing.TB, lights, round int) *engine.Game {
	t.Helper()
	game := richGame(t, lights)
	for {
		view := game.View(engine.Referee)
		state, _ := view.State.(eyeoftheworld.View)
		move := map[string]string{"battle": "done", "fortify": "end"}[state.Step]
		if state.Step == "deploy" {
			move = fmt.Sprintf("deploy r%d %d", map[string]int{"light": lights - 1, "dark": lights}[state.Turn], state.Sides[state.Turn].Reserve)
		} else if state.Round == round {
			return game
		}
		game = play(t, game, move)
	}
}

func play(t testing.TB, game *engine.Game, moves ...string) *engine.Game {
	t.Helper()
	for _, move := range moves {
		var err error
		game, err = game.Play(engine.Referee, move)
		expect.NoError(t, err)
	}
	return game
}

// VastBattle is a record of The Eye of the World in which Light is about to roll against Dark, in a round from 1 to 100.
// Each side has had 432 armies a turn, and brings them all.
func VastBattle(t testing.TB, round int) string {
	t.Helper()
	return play(t, hoard(t, 32, round), "attack r32 from r31").Record()
}

// Hoard is a record of The Eye of the World in which Light has gathered a group in r62, in a round from 1 to 100.
// It has had 813 armies a turn, and can march any number of them to any of r0 to r61.
func Hoard(t testing.TB, round int) string {
	t.Helper()
	return play(t, hoard(t, 63, round), "done", "gather r62").Record()
}

// HiddenMoves is a record of Good Vs Bad of up to so many bytes. Moon is ready, and all the rest is Sun raising and lowering a hand, which only Sun knows of.
func HiddenMoves(size int) string {
	const start, pair = "game: goodvsbad\nmoon keep\n", "sun hand up\nsun hand down\n"
	return start + strings.Repeat(pair, (size-len(start))/len(pair))
}
