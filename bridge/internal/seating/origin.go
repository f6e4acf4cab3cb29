package seating

import "slices"

// Origin says how a game came to be, if it was not started for the table to play. Its values are stored, so they never change.
type Origin string

// The origins of a game.
const (
	Trial    Origin = "trial"
	Imported Origin = "imported"
)

// Phones lists everyone who holds a seat, once each.
func (s State) Phones() (phones []Holder) {
	for _, holders := range s.Holders {
		phones = append(phones, holders...)
	}
	slices.Sort(phones)
	return slices.Compact(phones)
}
