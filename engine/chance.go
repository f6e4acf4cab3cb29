package engine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

const dieFaces = 6

// checkRoll returns the canonical form of a roll that has the faces awaited.
func checkRoll(awaited rules.Roll, move string) (string, error) {
	throw, isRoll := rules.ParseThrow(move)
	if throw.Summed {
		return checkTotal(awaited, throw.Words[0])
	}
	if !isRoll || len(throw.Words) != awaited.Count {
		return "", &Refusal{Reason: fmt.Sprintf("The game needs a roll first. To give one as a move, write %q and the faces, %d in all.", Notation{Kind: MoveAppRoll}, awaited.Count)}
	}
	for _, face := range throw.Words {
		if len(face) != 1 || face[0] < '1' || face[0] > '0'+dieFaces {
			return "", &Refusal{Reason: fmt.Sprintf("A die cannot show %.10q; its faces are 1 to %d.", face, dieFaces)}
		}
	}
	return throw.String(), nil
}

func checkTotal(awaited rules.Roll, written string) (string, error) {
	if !awaited.Summed {
		return "", &Refusal{Reason: "This roll needs the face of each die, so a total will not do."}
	}
	total, err := strconv.Atoi(written)
	if err != nil || total < awaited.Count || total > awaited.Count*dieFaces {
		return "", &Refusal{Reason: fmt.Sprintf("%d dice cannot total %.10q; they make %d to %d.", awaited.Count, written, awaited.Count, awaited.Count*dieFaces)}
	}
	return Notation{Kind: MoveRoll, Summed: true, Total: total}.String(), nil
}

// randomMove picks evenly among the legal moves, the faces of the dice or the cards left.
func (g *Game) randomMove(random *rand.Rand) string {
	turn := g.step.turn
	if turn.Roll != nil {
		roll := Notation{Kind: MoveRoll}
		for range turn.Roll.Count {
			roll.Faces = append(roll.Faces, 1+random.IntN(dieFaces))
		}
		return roll.String()
	}
	mover := turn.Waiting[random.IntN(len(turn.Waiting))]
	// Sorted, so that a seed gives the same game however the rules order their list.
	legal := slices.Sorted(slices.Values(g.step.state.Legal(mover)))
	return g.lineFor(mover, legal[random.IntN(len(legal))])
}

// Draw picks the deck's move, evenly among the cards left, for the Referee to Play. It returns "" unless the game is waiting for one.
func (g *Game) Draw(random *rand.Rand) string {
	if !slices.Contains(g.step.turn.Waiting, rules.Deck) {
		return ""
	}
	return g.randomMove(random)
}

// BeforeDraws returns the game without the deck's moves that it ends with: just after the move that called for them, if any did.
// The end of a pause, and an aside, are passed over in the same way.
func (g *Game) BeforeDraws() *Game {
	s := g.step.lastPlayed(Referee)
	for s.mover == rules.Deck || s.mover == rules.Clock {
		s = s.previous().lastPlayed(Referee)
	}
	return g.at(s)
}

const (
	// selfplayLimit is far beyond any game that ends by itself, and keeps its record within the size limit.
	selfplayLimit = 100_000
	// openEndedLimit is about an evening's play.
	openEndedLimit = 200
)

// purposefulMove asks the game's player, if it has one and the choice is a seat's.
func (g *Game) purposefulMove(random *rand.Rand) string {
	waiting := g.step.turn.Waiting
	if g.rules.Player == nil || !isPlayer(waiting[0]) {
		return g.randomMove(random)
	}
	return g.playersMove(waiting[random.IntN(len(waiting))], random)
}

func (g *Game) playersMove(mover rules.Seat, random *rand.Rand) string {
	state := g.step.state
	return g.lineFor(mover, g.rules.Player(mover, state.View(mover), state.Legal(mover), random))
}

// nextInSelfplay abandons a game that has gone on for long enough.
func (g *Game) nextInSelfplay(choose func(*Game, *rand.Rand) string, random *rand.Rand) string {
	if g.Moves() >= selfplayLimit || g.rules.OpenEnded && g.Moves() >= openEndedLimit {
		return Notation{Kind: MoveAbandon}.String()
	}
	return choose(g, random)
}

// Selfplay plays a game to its end, with players that see only their seat's view: purposeful ones if
// its Info says so, and otherwise random. It abandons one that reaches 100,000 moves, or 200 if no rule ends it.
func Selfplay(ctx context.Context, game *Game, random *rand.Rand) (*Game, error) {
	for !game.Over() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		move := game.nextInSelfplay((*Game).purposefulMove, random)
		next, err := game.Play(Referee, move)
		if err != nil {
			return nil, fmt.Errorf("the rules listed %q and then refused it: %w", move, err)
		}
		game = next
	}
	return game, nil
}
