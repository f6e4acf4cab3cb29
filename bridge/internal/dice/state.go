// Package dice turns throws into a game's rolls. It gathers the dice of a roll that takes several
// throws, keeps a throw that came early until it may be wanted, and puts right one that was misread.
//
// It is pure. Game answers questions, and each of its changes returns a Result for the table to store.
// docs/dice.md describes the behaviour.
package dice

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/engine"
)

const (
	// earlyMoves is how many moves, rolls aside, an early throw is kept for. Moves are counted because the clock may be wrong.
	earlyMoves = 3
	// maxEarly is enough for both sides' dice in the largest fight.
	maxEarly = 12
)

// State is how a game's throws stand. It is stored with the game as JSON, so its fields are a storage format.
type State struct {
	// Gathered is the throws so far for the roll that is awaited.
	Gathered []Roll `json:"gathered,omitempty"`
	// Early is the recent throws that nothing awaited, oldest first.
	Early []EarlyThrow `json:"early,omitempty"`
	Last  *Roll        `json:"last,omitempty"`
	// LastEntry is the journal entry that Last went into, if any.
	LastEntry int `json:"lastEntry,omitempty"`
	// Unsure is the throw that the game's camera is asking about, and UnsureAge counts the moves since.
	Unsure    *Sighting `json:"unsure,omitempty"`
	UnsureAge int       `json:"unsureAge,omitempty"`
}

// EarlyThrow is a throw that has not counted, and may yet.
type EarlyThrow struct {
	Roll
	// Age counts the moves since.
	Age int `json:"age,omitempty"`
	// AfterUnsure is true if it was awaited, but came after a throw that the camera could not read.
	AfterUnsure bool `json:"afterUnsure,omitempty"`
}

// After returns the state once a step has led from one log to the next. Dice so far are dropped
// when the game moves on, and early throws grow older.
func (s State) After(step history.Step, before, after history.Log) State {
	// A draw is part of the move that called for it.
	if !after.MovedOn() || step.Source() == history.FromDeck || s.onlyABystanderLeft(step, before, after) {
		return s
	}
	next, older := State{Last: s.Last, LastEntry: s.LastEntry}, 1
	switch step.MoveKind() {
	case "":
		return next
	case engine.MoveRoll:
		older = 0
	}
	for _, early := range s.Early {
		if early.Age += older; early.Age <= earlyMoves {
			next.Early = append(next.Early, early)
		}
	}
	if age := s.UnsureAge + older; s.Unsure != nil && age <= earlyMoves {
		next.Unsure, next.UnsureAge = s.Unsure, age
	}
	return next
}

// onlyABystanderLeft is true of a resignation that leaves the same roll awaited, whose dice so far still count.
func (s State) onlyABystanderLeft(step history.Step, before, after history.Log) bool {
	if len(s.Gathered) == 0 || step.MoveKind() != engine.MoveResign {
		return false
	}
	was, is := before.Game().Dice(), after.Game().Dice()
	return was != nil && is != nil && *was == *is
}

// Asking returns the state with the throw that the camera is asking about, which is nil for none.
func (s State) Asking(sighting *Sighting) State {
	s.Unsure, s.UnsureAge = sighting, 0
	return s
}

// LastNumber returns the Number of the game's latest throw, or 0.
func (s State) LastNumber() int64 {
	if s.Last == nil {
		return 0
	}
	return s.Last.Number
}

// LastIsEarly reports whether the latest throw has not counted, and is being kept in case it is wanted.
func (s State) LastIsEarly() bool {
	return slices.ContainsFunc(s.Early, func(early EarlyThrow) bool { return early.Number == s.LastNumber() })
}

func (s *State) keepEarly(rolls ...Roll) {
	for _, roll := range rolls {
		s.Early = append(slices.Clip(s.Early[max(len(s.Early)-maxEarly+1, 0):]), EarlyThrow{Roll: roll})
	}
}

func (s *State) dropEarly(drop func(Roll) bool) {
	s.Early = slices.DeleteFunc(slices.Clone(s.Early), func(early EarlyThrow) bool { return drop(early.Roll) })
}

func (s State) gatheredInWords() string { return history.FacesInWords(FacesOf(s.Gathered)) }
