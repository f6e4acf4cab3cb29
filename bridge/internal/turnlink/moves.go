package turnlink

import (
	"context"
	"math/bits"
	"slices"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/yield"
)

const faceBits = 3

// choices lists a game's legal moves, as a game file has them, in the order of their bytes. Neither the moves
// nor their words can change without a new version of the rules, so a place in this list keeps its meaning.
func choices(game *engine.Game) []string {
	return slices.Sorted(slices.Values(game.View(engine.Referee).Legal))
}

// move writes a roll as its faces, and a choice as its place among the choices. Anything else, such as a resignation, is spelt out.
func (w *writer) move(before *engine.Game, move string) {
	if before.Dice() != nil {
		if roll := engine.ParseMove(move); roll.Kind == engine.MoveRoll && !roll.Summed {
			w.bits(0, 1)
			for _, face := range roll.Faces {
				w.bits(face, faceBits)
			}
			return
		}
		w.bits(1, 1)
	} else {
		listed := choices(before)
		if place, isListed := slices.BinarySearch(listed, move); isListed {
			w.bits(place, bits.Len(uint(len(listed))))
			return
		}
		w.bits(len(listed), bits.Len(uint(len(listed))))
	}
	w.text(move)
}

func (r *reader) move(before *engine.Game) string {
	if dice := before.Dice(); dice != nil {
		if r.bits(1) == 1 {
			return r.text()
		}
		roll := engine.Notation{Kind: engine.MoveRoll}
		for range dice.Count {
			roll.Faces = append(roll.Faces, r.bits(faceBits))
		}
		return roll.String()
	}
	listed := choices(before)
	switch place := r.bits(bits.Len(uint(len(listed)))); {
	case place < len(listed):
		return listed[place]
	case place == len(listed):
		return r.text()
	default:
		r.failed = true
		return ""
	}
}

// moves plays so many of the link's moves, each of which the rules must allow.
func (r *reader) moves(ctx context.Context, game *engine.Game, count int) (_ *engine.Game, err error) {
	for range count {
		yield.Point(ctx)
		if game, err = game.Play(engine.Referee, r.move(game)); err != nil || r.failed {
			return nil, errDamaged
		}
	}
	return game, nil
}
