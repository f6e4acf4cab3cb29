package gemguardian

import (
	"fmt"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// rollPrompt fits on one line of a small phone, as the dice pad leaves no room for more.
func (s *state) rollPrompt(t task, dice int) string {
	switch {
	case t.step == shakeStep:
		return "Roll two black dice to gain a spell."
	case t.step == travelStep:
		return "Roll one die to see how far pieces go."
	case t.step == fallStep:
		return fmt.Sprintf("Roll one die. On a %d, the %s falls.", fallsOn, s.title(t.piece))
	case t.step == damageStep:
		return "Roll for damage to the " + s.title(t.piece) + "."
	case dice == 1:
		return "Roll one die " + s.dice(t).Why + "."
	default:
		return fmt.Sprintf("Roll %d dice %s. The best counts.", dice, s.dice(t).Why)
	}
}

// prompt says what is being chosen. Everyone reads it, so it rests on public facts alone.
func (s *state) prompt(t task) string {
	switch t.step {
	case hideStep:
		return "Hide the gem in one of the six heroes."
	case discardStep:
		return fmt.Sprintf("A player can keep only %d spells, so one must be given up.", s.reserveLimit)
	case reactStep:
		return "The " + s.title(s.fight.pieces[defending]) + " is attacked. Answer with a spell, or defend with the dice."
	case rerollStep:
		return "Keep the roll, or use up Time Reversal to roll again."
	case commandStep:
		if t.again {
			return "Attack with the enemy " + s.title(t.piece) + ", or give it back."
		}
		return "Move or attack once with the enemy " + s.title(t.piece) + ", which is under Control."
	case transportStep:
		return "Choose the square that the " + s.title(t.piece) + " is sent to."
	case twinStep:
		return "Choose the square where the " + s.title(t.piece) + "'s twin appears."
	case mineStep:
		return "Lay up to " + prose.Counted(maxMines-len(s.camps[t.side].mines), "more mine", "more mines") + ", or stop laying them."
	case resurrectStep:
		return "Bring the " + s.title(t.piece) + " back to life with Resurrection, or leave it dead."
	case returnStep:
		return "Choose the fortress square where the " + s.title(t.piece) + " returns to life."
	default:
		return "Move or attack with up to three pieces, and cast one spell. Then end the turn."
	}
}
