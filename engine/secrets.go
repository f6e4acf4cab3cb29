package engine

import (
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

func mayKnow(viewer string, only []rules.Seat) bool {
	return len(only) == 0 || viewer == Referee || slices.Contains(only, rules.Seat(viewer))
}

// tells reports whether a move with these events can be known of at all.
func tells(events []rules.Event, viewer string) bool {
	return slices.ContainsFunc(events, func(event rules.Event) bool { return mayKnow(viewer, event.Only) })
}

func (g *Game) effectiveViewer(viewer string) rules.Seat {
	if g.Over() {
		return rules.Referee
	}
	return rules.Seat(viewer)
}

// missedAfter counts the hidden moves, once one with these events is made.
func (g *Game) missedAfter(events []rules.Event) map[string]int {
	if tells(events, Spectator) {
		return g.step.missed
	}
	return g.counting(g.step.missed, func(viewer string) bool { return !tells(events, viewer) })
}

// counting returns some counts with one more for each viewer that passes a test.
func (g *Game) counting(counts map[string]int, passes func(viewer string) bool) map[string]int {
	more := map[string]int{}
	maps.Copy(more, counts)
	for _, viewer := range append(g.Seats(), Spectator, Referee) {
		if passes(viewer) {
			more[viewer]++
		}
	}
	return more
}

// known counts the moves so far that a viewer knows of.
func (s *step) known(viewer string) int { return s.number - s.missed[viewer] }

// AfterKnown is After, counting only the moves that a viewer knows of. The game that it returns ends
// with such a move, or has none.
func (g *Game) AfterKnown(viewer string, moves int) *Game {
	known := func(s *step) int { return s.known(viewer) }
	s := g.step.latest(func(s *step) bool { return known(s) <= moves })
	return g.at(s.lastWhere(func(s *step) bool { return tells(s.events, viewer) }, known))
}

// Preview tells a viewer what a move would set off, or returns its *Refusal. In a game with secrets
// the move must be the viewer's own, and is tried on only what the viewer knows, so that trying
// reveals nothing. In any other it is the move of whoever is to move.
func (g *Game) Preview(viewer, move string) ([]Event, error) {
	mover, known := Referee, g
	if secretive, ok := g.step.state.(rules.Secretive); ok {
		imagined := *g.step
		imagined.state = secretive.KnownTo(rules.Seat(viewer))
		mover, known = viewer, g.at(&imagined)
	}
	next, err := known.Play(mover, move)
	if err != nil {
		return nil, err
	}
	return next.LastMove(viewer).Events, nil
}
