// Package consent is what one player may do only if others agree: take a move back, change a throw
// that has counted, set the position, or have hints. It says who must be asked, and what comes of their answer.
//
// It is pure. Game answers questions, and each of its changes returns a Result for the table to store.
package consent

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// State is stored with the game as JSON, so its fields are a storage format.
type State struct {
	// Strict is true if every undo from a phone needs another seat to agree.
	Strict bool `json:"consent,omitempty"`
	Request
	// HintsAgreed lists the seats that have agreed to hints.
	HintsAgreed []string `json:"hintsAgreed,omitempty"`

	// undoneUpTo has the last journal entry of each phone's latest undo. A restart forgets them, which costs only a question.
	undoneUpTo map[seating.Holder]int
}

// Request is a change to the game that waits for another seat. The zero Request is none.
type Request struct {
	// AskedBy is the seat that asked.
	AskedBy string `json:"undoAskedBy,omitempty"`
	// Keeps is the number of moves that an undo would leave.
	Keeps int `json:"undoKeeps,omitempty"`
	// Needs is the one seat that can agree, if not just any other.
	Needs string `json:"undoNeeds,omitempty"`
	// Amending is set if what is asked is a change to a throw.
	Amending *dice.Amendment `json:"amending,omitempty"`
	// Arranging is set if what is asked is the move that sets the position.
	Arranging string `json:"arranging,omitempty"`
}

func (r Request) isUndo() bool { return r.AskedBy != "" && r.Amending == nil && r.Arranging == "" }

// After returns the state once a log has had a step added. A game that moves on turns down what was asked.
func (s State) After(log history.Log) State {
	if log.MovedOn() {
		s.Request = Request{}
	}
	return s
}

// Rematch returns what carries over to the next game between the same players.
func (s State) Rematch() State { return State{Strict: s.Strict, HintsAgreed: s.HintsAgreed} }

// Game is a State at one moment of its game.
type Game struct {
	State
	Seats seating.Seats
}

// Result is what a change comes to.
type Result struct {
	State State
	Steps []history.Step
	// Agreed is a change to a throw that may now be made.
	Agreed *dice.Amendment
}

func (g Game) noting(seat string, what history.What) Result {
	return Result{State: g.State, Steps: []history.Step{g.Seats.Log.About(seat, what).Step()}}
}

// Answer settles the waiting request. The seat that asked can only withdraw it.
func (g Game) Answer(holder seating.Holder, agree bool) (Result, error) {
	asked, cannotAgree := g.Request, g.checkMayAgree(holder)
	g.Request = Request{}
	switch own := g.Seats.Holds(holder, asked.AskedBy); {
	case asked.AskedBy == "":
		return Result{}, refusal.Conflict("Nobody is asking to take a move back.")
	case cannotAgree != nil && (agree || !own && g.Seats.CheckPlaying(holder) != nil):
		return Result{}, cannotAgree
	case agree && asked.Amending != nil:
		return Result{State: g.State, Agreed: asked.Amending}, nil
	case agree && asked.Arranging != "":
		return g.arranged(asked.Arranging), nil
	case agree:
		return g.takeBack(asked.AskedBy, asked.Keeps)
	case own:
		return Result{State: g.State}, nil
	case asked.Arranging != "":
		return g.noting(g.Seats.Acting(holder), history.PositionRefused), nil
	case asked.Amending != nil:
		return g.noting(g.Seats.Acting(holder), history.CorrectionRefused), nil
	default:
		return g.noting(g.Seats.Acting(holder), history.UndoRefused), nil
	}
}

// checkMayAgree says why somebody's consent to the waiting request does not count, if it does not.
func (g Game) checkMayAgree(holder seating.Holder) error {
	switch {
	case g.Seats.Holds(holder, g.AskedBy):
		return refusal.Forbidden("You cannot agree to your own request. Another player must.")
	case g.Needs == "":
		return g.Seats.CheckPlaying(holder)
	case !g.Seats.Holds(holder, g.Needs):
		return refusal.Forbidden("This request is for %s to answer, and only they can agree to it.", g.Seats.Log.Game().Label(g.Needs))
	default:
		return nil
	}
}

// mustAgree returns the one seat whose consent will do for changing a move. Among many players that is its maker, or two
// of them could take back a third's. It is never an ally, or allies could throw their dice again until they liked them.
// It is empty if any other seat will do.
func (g Game) mustAgree(maker string, asker seating.Holder) (string, error) {
	game := g.Seats.Log.Game()
	allies, opponent := g.alliance(asker)
	switch {
	case len(game.Seats()) <= 2 || !g.Seats.IsHeld(maker) || g.Seats.Holds(asker, maker):
		return opponent, nil
	case opponent != "" && slices.Contains(allies, maker):
		return "", refusal.Forbidden("That move was made by your ally, %s, so they are the one who must ask an opponent to change it.", game.Label(maker))
	default:
		return maker, nil
	}
}
