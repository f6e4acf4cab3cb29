package ui

import "github.com/pegwarden/pegwarden/engine"

// HasCoach reports whether the coach can play a game.
func HasCoach(info engine.Info) bool { return info.Searched || info.Purposeful }

// CoachLevel is a way for the coach to play, with its name on a button, and a sentence on how it plays.
type CoachLevel struct {
	Value              engine.Strength
	Label, Description string
}

// CoachLevels returns the ways in which the coach can play a game.
func CoachLevels(info engine.Info) []CoachLevel {
	switch {
	case info.Searched:
		return []CoachLevel{
			{engine.Gentle, "Easy", "It thinks only about its own turn, so it often misses what you are planning. Choose this for your first games."},
			{engine.Steady, "Medium", "It looks about one turn ahead, and makes a few mistakes."},
			{engine.Ruthless, "Hard", "It looks as far ahead as it can in a second, and is very hard to beat."},
		}
	case info.Purposeful:
		return []CoachLevel{{engine.Steady, "The coach", "It plays to win, and knows only what a person in its seat would know."}}
	default:
		return nil
	}
}

// WithinTurns returns a proof's length in words. It counts the turns of both sides.
func WithinTurns(turns int) string {
	if turns == 1 {
		return "in this turn"
	}
	return "within " + Count(turns, "turn") + ", counting the turns of both sides"
}
