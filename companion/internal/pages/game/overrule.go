package game

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// believeCamera is what a form says of a spot to withdraw the players' word for it.
const believeCamera = string(pegs.UnreadableHole)

// counterWords words a spot's character: "a dark counter".
func counterWords(letter string) string {
	if letter[0] == pegs.EmptyHole {
		return "nothing"
	}
	return "a " + pieceOf(letter).Side().String() + " counter"
}

func counterOn(hole int, side pegs.Side) string {
	return string(pegs.PieceOf(side, pegs.DomainOf(hole)).Letter())
}

func saidOf(s ui.Scene, hole int) (bridge.Misreading, bool) {
	if i := slices.IndexFunc(s.Misread, func(m bridge.Misreading) bool { return m.Hole == hole }); i >= 0 {
		return s.Misread[i], true
	}
	return bridge.Misreading{}, false
}

// overruled leaves out the answers about unreadable spots, which the camera takes up at once.
func overruled(s ui.Scene) []bridge.Misreading {
	return slices.DeleteFunc(slices.Clone(s.Misread), func(m bridge.Misreading) bool { return m.Reads[0] == pegs.UnreadableHole })
}

func isUnreadable(s ui.Scene, hole int) bool {
	return slices.ContainsFunc(s.SuspectHoles(), func(m bridge.Misreading) bool { return m.Hole == hole && m.Reads[0] == pegs.UnreadableHole })
}

// describeSpot says what Pegwarden believes is on a spot, and why.
func describeSpot(s ui.Scene, hole int) string {
	if said, found := saidOf(s, hole); found {
		return "A player has said that there is " + counterWords(said.Really) + " on this spot, so Pegwarden is ignoring the camera here."
	}
	if isUnreadable(s, hole) {
		return "The camera cannot read this spot."
	}
	return "The camera sees " + counterWords(s.Device("board").Holes[hole:hole+1]) + " on this spot."
}

// spotInQuestion returns the first spot that a camera cannot read, for a player who can say what is on it.
func spotInQuestion(s ui.Scene) (hole int, found bool) {
	if !s.HasCounters() || !canCorrectHoles(s) || !s.Device("board").Connected {
		return 0, false
	}
	for _, m := range s.SuspectHoles() {
		if m.Reads[0] == pegs.UnreadableHole {
			return m.Hole, true
		}
	}
	return 0, false
}

// offlineAdvice tells players whose camera is lost that they can still play.
func offlineAdvice(s ui.Scene, device bridge.Device) string {
	if ui.WatchesBoard(device) && s.ToMove != nil {
		return device.Advice + " Until it is back, tap your moves on a phone."
	}
	return device.Advice
}

// isToComeOff reports whether the counter on a spot is one to take out.
func isToComeOff(s ui.Scene, hole int) bool {
	const take = 't'
	marks := s.Device("board").Lights
	return s.Question == nil && hole < len(marks) && marks[hole] == take
}
