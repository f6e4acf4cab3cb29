package eyeoftheworld

import (
	"fmt"

	"github.com/pegwarden/pegwarden/internal/prose"
)

func (s *state) prompt() string {
	place := func(r region) string { return s.stage.regions[r].Name }
	switch s.step {
	case placeStep:
		if s.heldBy(unclaimed) != 0 {
			return "Claim an empty region."
		}
		return fmt.Sprintf("Add an army to a region: %d to go.", s.reserve[s.turn])
	case deployStep:
		return "Deploy " + armies(s.reserve[s.turn]) + "."
	case planStep:
		return "Plan the attack on " + place(s.battle.target) + "."
	case defendStep:
		return "Choose who defends " + place(s.battle.target) + "."
	case ballotStep:
		return "The white die picks a target for " + s.stage.characters[s.roamer].Name + "."
	case rollStep:
		roll := s.awaitedRoll()
		return prose.Counted(roll.Count, "die", "dice") + " " + roll.Why + " " + place(s.battle.target) + "."
	case occupyStep:
		return "Move armies into " + place(s.battle.target) + "."
	case gatherStep:
		return "Move a group from " + place(s.origin) + "."
	default:
		return plainPrompts[s.step]
	}
}

var plainPrompts = map[step]string{
	killStep:    "Choose who is killed.",
	tradeStep:   "Trade Ta'veren cards, or keep them.",
	battleStep:  "Attack, or stop fighting.",
	drawStep:    "A Ta'veren card is drawn.",
	fortifyStep: "Fortify, or end the turn.",
	sendStep:    "Move one more character, or end the turn.",
}
