package goodvsbad

import (
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	rules "github.com/pegwarden/pegwarden/engine/goodvsbad"
)

// sideRaisedBy is the kind of space that a Goodness or a Badness is played on.
func sideRaisedBy(card rules.Card) string { return strings.TrimSuffix(card.Kind, "ness") }

// whyUnplayable is for a card in the hand that no choice uses.
func (t table) whyUnplayable(card rules.Card) string {
	switch {
	case t.Step == "reply" && len(t.Choices) > 0:
		return "Only a Negation can be played now, while an Event is waiting to take effect."
	case card.Kind == "negation" && t.Step == "pause":
		return t.pauseAdvice()
	case card.Unplayable != "":
		return card.Unplayable
	case t.own.HandUp:
		return "You cannot play a card at this moment. You have asked to, so the game will stop for you at the next chance."
	default:
		return "You cannot play a card at this moment. If you ask, the game will stop for you before the next move or fight."
	}
}

// whyLeftOut says why a card that can be played has no button for some figures or players.
func (t table) whyLeftOut(card rules.Card, ways []rules.Choice) string {
	if t.Step != "window" {
		return ""
	}
	isAimedAt := func(f rules.Figure) bool {
		return slices.ContainsFunc(ways, func(c rules.Choice) bool { return c.Figure == f.Name })
	}
	var reasons []string
	switch card.Kind {
	case "teleport":
		for _, p := range t.Players {
			if !p.Left && !isAimedAt(p.Figures[0]) {
				reasons = append(reasons, t.subject(p.Figures[0].Name)+" and Villain cannot be chosen, because they are on the same space.")
			}
		}
	case "hero-tour", "villain-tour":
		reasons = append(reasons, "No other figure can be chosen, because this is the one in the lead.")
	case "boots", "mount", "weapon", "shield", "armour":
		for _, f := range t.own.Figures {
			if !isAimedAt(f) {
				reasons = append(reasons, t.subject(f.Name)+" carries this Item already.")
			}
		}
	}
	return strings.Join(reasons, " ")
}

// choosesLanding reports whether this phone must now say where a figure goes.
func (t table) choosesLanding() bool {
	return len(t.Choices) > 0 && (t.Step == "move" || t.Step == "hop")
}

// whyNotThere answers a tap on a space that is not a landing.
func (t table) whyNotThere() string {
	switch {
	case !t.choosesLanding():
		return ""
	case len(t.Landings) == 0:
		return "You cannot choose a space yet, because your figures have extra dice to roll first."
	case t.Step == "hop":
		return "You cannot move there, because this extra move reaches only the spaces that are marked with a letter."
	default:
		return "You cannot move there, because a figure must go exactly as far as its roll takes it. The spaces that you can reach are marked with a letter."
	}
}

// whyNotThatFigure answers a tap on a figure while its player, or another, is choosing a landing.
func (t table) whyNotThatFigure(f rules.Figure) string {
	isAbout := func(c rules.Choice) bool { return c.Figure == f.Name }
	switch {
	case !t.choosesLanding():
		return ""
	case !t.owns(f.Name):
		return "You cannot move it, because it is not yours."
	case slices.ContainsFunc(t.Choices, isAbout):
		return "To move it, close this and tap one of the " + ui.Capital(kindOf(f.Name)) + "'s buttons."
	case f.Rest > 0:
		return "It cannot move, because it is resting."
	default:
		return "It cannot move now, because this move is your other figure's."
	}
}
