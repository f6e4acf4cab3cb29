package ui

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/names"
)

// renamed returns a copy of some seats, with their names as package names shows them.
func renamed(seats []bridge.Seat, show func(seats, given []string) []string) []bridge.Seat {
	ids, given := make([]string, len(seats)), make([]string, len(seats))
	for i, seat := range seats {
		ids[i], given[i] = seat.Seat, seat.Name
	}
	seats = slices.Clone(seats)
	for i, name := range show(ids, given) {
		seats[i].Name = name
	}
	return seats
}

func nameIn(seats []bridge.Seat, seat string) string {
	for _, known := range seats {
		if known.Seat == seat {
			return known.Name
		}
	}
	return seat
}

// Name returns the name of a seat's player, to stand in a sentence or on a button.
func (s Scene) Name(seat string) string { return nameIn(s.Seats, seat) }

// FullName is Name for a heading, where a long one is not cut short.
func (s Scene) FullName(seat string) string { return nameIn(renamed(s.given, names.Full), seat) }

// GivenName returns a name exactly as it was typed, for editing.
func (s Scene) GivenName(seat string) string { return nameIn(s.given, seat) }

// Versus returns the players' names as a title.
func (s Scene) Versus() string { return Versus(s.given) }
