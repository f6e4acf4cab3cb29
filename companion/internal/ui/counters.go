package ui

import (
	"errors"
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// HasCounters reports whether a camera reads the game's board, so that its pegs are counters and its holes are spots.
func (s Scene) HasCounters() bool { return slices.ContainsFunc(s.Devices, isCameraBoard) }

func isCameraBoard(device bridge.Device) bool { return device.Kind == "board" && WatchesBoard(device) }

// House returns the game's house rules, which are the standard ones in a game that can have none.
func (s Scene) House() *houserules.Rules {
	if s.Kit.House == nil {
		return houserules.Unchanged()
	}
	return s.Kit.House(s.View.View)
}

// Worded returns a sentence about pegs and holes, which are the rules' words, as it suits the game's board.
func (s Scene) Worded(text string) string {
	// The sentence may have a player's name in it, which must not be changed.
	nameWouldChange := func(seat bridge.Seat) bool { return pegs.OfCounters(seat.Name) != seat.Name }
	if !s.HasCounters() || slices.ContainsFunc(s.given, nameWouldChange) {
		return text
	}
	return s.House().OfCounters(text)
}

// WordedEvents is Worded for each of some events.
func (s Scene) WordedEvents(events []engine.Event) []engine.Event {
	if !s.HasCounters() {
		return events
	}
	events = slices.Clone(events)
	for i := range events {
		events[i].Text = s.Worded(events[i].Text)
	}
	return events
}

// WordedPreview is Preview, as it suits the game's board.
func (s Scene) WordedPreview(move string) ([]engine.Event, error) {
	events, err := s.Preview(move)
	if !s.HasCounters() {
		return events, err
	}
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		worded := *refusal
		worded.Reason = s.Worded(refusal.Reason)
		return nil, &worded
	}
	return s.WordedEvents(events), err
}
