package ui

import "github.com/pegwarden/pegwarden/engine"

// HasCoach reports whether the coach can play a game.
func HasCoach(info engine.Info) bool { return info.Searched || info.Purposeful }

// CoachLevel is a way for the coach to play, with its name on a button.
type CoachLevel struct {
	Value engine.Strength
	Label string
}

// CoachLevels returns the ways in which the coach can play a game.
func CoachLevels(info engine.Info) []CoachLevel {
	switch {
	case info.Searched:
		return []CoachLevel{{engine.Gentle, "Gentle"}, {engine.Steady, "Steady"}, {engine.Ruthless, "Ruthless"}}
	case info.Purposeful:
		return []CoachLevel{{engine.Steady, "The coach"}}
	default:
		return nil
	}
}

// WithinTurns returns a proof's length in words. It counts the turns of both sides.
func WithinTurns(turns int) string {
	if turns == 1 {
		return "in this turn"
	}
	return "within " + Count(turns, "turn") + ", counting both sides'"
}
