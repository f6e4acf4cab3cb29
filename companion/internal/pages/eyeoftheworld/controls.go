package eyeoftheworld

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

// controls is a position with this phone's legal moves. The pages offer only what is listed, and know no rule.
type controls struct {
	position
	// live is false for a picture that is only looked at.
	live bool
	// lastWords returns the last words of the legal moves that begin alike.
	lastWords map[string][]string
}

func controlsOf(s ui.Scene) controls {
	c := controls{position: positionOf(s, s.View.View), live: true, lastWords: map[string][]string{}}
	if c.gathered = s.Gathered; !s.MyMove() {
		return c
	}
	for _, move := range s.Legal {
		last := strings.LastIndex(move, " ")
		stem := move[:max(last, 0)]
		c.lastWords[stem] = append(c.lastWords[stem], move[last+1:])
	}
	return c
}

func (c controls) isLegal(words ...string) bool {
	return slices.Contains(c.lastWords[strings.Join(words[:len(words)-1], " ")], words[len(words)-1])
}

func (c controls) choosing() bool { return len(c.lastWords) > 0 && c.scene.Dice == nil }

// numberRange is the numbers that a move may end in.
type numberRange struct {
	stem     string
	min, max int
}

func (c controls) rangeOf(words ...string) (s numberRange, offered bool) {
	s.stem = strings.Join(words, " ")
	for i, ending := range c.lastWords[s.stem] {
		number, _ := strconv.Atoi(ending)
		if s.max = max(s.max, number); i == 0 || number < s.min {
			s.min = number
		}
	}
	return s, len(c.lastWords[s.stem]) > 0
}

// attacksAt returns this phone's attacks from a region, or on it.
func (c controls) attacksAt(r rules.Region) (found []rules.Battle) {
	for _, attack := range c.Attacks {
		if c.choosing() && (attack.From == r.ID || attack.To == r.ID) {
			found = append(found, attack)
		}
	}
	return found
}

func (c controls) attacksFrom(r rules.Region) []rules.Battle {
	return slices.DeleteFunc(c.attacksAt(r), func(attack rules.Battle) bool { return attack.From != r.ID })
}

func pickOf(attack rules.Battle) string { return attack.From + "/" + attack.To }

// companions are the characters that could go with armies from a region.
func (c controls) companions(region string) []rules.Character {
	return slices.DeleteFunc(c.charactersIn(region), func(who rules.Character) bool { return who.Serves != c.Turn || who.Status != "free" })
}

// destinations are where the character move can take a character.
func (c controls) destinations(who rules.Character) []string {
	return c.lastWords["send "+who.ID+" to"]
}

// withinReach are the characters that the character move can bring to a region.
func (c controls) withinReach(r rules.Region) (found []rules.Character) {
	for _, who := range c.Characters {
		if slices.Contains(c.destinations(who), r.ID) {
			found = append(found, who)
		}
	}
	return found
}

// isLit reports whether a tap on a region leads to a move.
func (c controls) isLit(r rules.Region) bool {
	return c.isLegal("place", r.ID) || c.isLegal("gather", r.ID) || len(c.lastWords["deploy "+r.ID])+len(c.lastWords["march "+r.ID])+len(c.attacksFrom(r)) > 0 ||
		slices.ContainsFunc(c.charactersIn(r.ID), func(who rules.Character) bool { return len(c.destinations(who)) > 0 })
}

// hints say what to tap in each step that is played on the map.
var hints = map[string]string{
	"place": "Tap a ringed region.", "deploy": "Tap a ringed region.", "battle": "Tap a ringed region, then its target.",
	"fortify": "Tap the region to move from.", "send": "Tap the character's region.",
}

// hand returns the cards that this phone may see, if it may see just one side's.
func (c controls) hand() []string {
	if c.Step == "over" {
		return nil
	}
	return slices.Concat(c.Sides["light"].Hand, c.Sides["dark"].Hand)
}

// id changes with the range, so that a number half chosen outlasts an update but not a move.
func (s numberRange) id() string {
	return fmt.Sprintf("%s-%d-%d", strings.ReplaceAll(s.stem, " ", "-"), s.min, s.max)
}

// whyNot has the engine say why the step's move cannot be made in a region.
func (c controls) whyNot(r rules.Region) string {
	move := map[string]string{"place": "place " + r.ID, "deploy": "deploy " + r.ID + " 1", "gather": "march " + r.ID + " 1"}[c.Step]
	for _, id := range r.Neighbours {
		if other := c.region(id); c.Step == "battle" && r.Holder == c.Turn && other.Holder != c.Turn {
			move = "attack " + id + " from " + r.ID
		} else if c.Step == "battle" && r.Holder != c.Turn && other.Holder == c.Turn {
			move = "attack " + r.ID + " from " + id
		}
	}
	if move == "" || c.Group != nil && c.Group.From == r.ID {
		return ""
	}
	_, err := c.scene.Preview(move)
	if refusal, refused := errors.AsType[*engine.Refusal](err); refused {
		return refusal.Reason
	}
	return ""
}
