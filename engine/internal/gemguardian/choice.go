package gemguardian

import (
	"regexp"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

// The first words of moves.
const (
	hideVerb    = "hide"
	moveVerb    = "move"
	attackVerb  = "attack"
	castVerb    = "cast"
	wishVerb    = "wish"
	placeVerb   = "place"
	discardVerb = "discard"
	passVerb    = "pass"
	doneVerb    = "done"
	endVerb     = "end"
)

// choice is a move, but for the square that some moves end with.
type choice struct {
	verb string
	// piece moves, attacks, casts or takes the gem. flier drops a Fireball for it.
	piece, flier, target id
	spell                spells.Spell
	option               string
}

func plain(verb string) choice {
	return choice{verb: verb, piece: nobody, flier: nobody, target: nobody}
}

func (c choice) by(p id) choice            { c.piece = p; return c }
func (c choice) on(p id) choice            { c.target = p; return c }
func (c choice) of(s spells.Spell) choice  { c.spell = s; return c }
func (c choice) with(option string) choice { c.option = option; return c }
func (c choice) droppedFrom(p id) choice   { c.flier = p; return c }
func (c choice) casts(s spells.Spell) bool { return c.verb == castVerb && c.spell == s }
func (c choice) isReaction() bool          { return c.verb == castVerb && c.piece == nobody }

func (c choice) needsSquare() bool {
	return c.verb == moveVerb || c.verb == placeVerb || c.verb == castVerb && spellTargeting[c.spell].onSquare
}

// isAttack is true for a foe spell too.
func (c choice) isAttack() bool {
	return c.verb == attackVerb || c.verb == castVerb && c.target != nobody && c.target.owner() != c.piece.owner()
}

func (c choice) attacker() id {
	if c.flier != nobody {
		return c.flier
	}
	return c.piece
}

// write returns a choice's canonical form. A square, if it needs one, follows after a space.
func (s *state) write(c choice) string {
	text := s.writeWithoutCaster(c)
	if (c.verb == castVerb || c.verb == wishVerb) && !c.isReaction() {
		text += " by " + s.name(c.piece)
	}
	if c.verb == castVerb && c.needsSquare() {
		text += " at"
	}
	return text
}

func (s *state) writeWithoutCaster(c choice) string {
	switch c.verb {
	case hideVerb, moveVerb:
		return c.verb + " " + s.name(c.piece)
	case attackVerb:
		return "attack " + s.name(c.target) + " with " + s.name(c.piece)
	case discardVerb:
		return "discard " + c.spell.String()
	case wishVerb:
		return "wish " + c.option + " on " + s.name(c.target)
	case castVerb:
		return "cast " + c.spell.String() + s.writeAim(c)
	default:
		return c.verb
	}
}

func (s *state) writeAim(c choice) string {
	switch {
	case c.option == onLake:
		return " on lake"
	case c.target == nobody:
		return ""
	case c.flier != nobody:
		return " on enemy " + s.name(c.target) + " from " + s.name(c.flier)
	case c.isAttack():
		return " on enemy " + s.name(c.target)
	case c.option != "":
		return " on " + s.name(c.target) + " as " + c.option
	default:
		return " on " + s.name(c.target)
	}
}

var finalSquare = regexp.MustCompile(`^(.*?)(?: to| at| on)? ([a-z]\d+)$`)

// read finds the legal move that a text means. It forgives a hyphen, "to" before a square, and a
// caster left out, which means the first that can cast it.
func (s *state) read(text string) (choice, square, error) {
	said, place := strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(text), "-", " ")), " "), ""
	if parts := finalSquare.FindStringSubmatch(said); parts != nil {
		said, place = parts[1], parts[2]
	}
	var best refused
	for _, c := range s.candidates() {
		if !strings.HasPrefix(said, c.verb) || said != strings.TrimSuffix(s.write(c), " at") && said != s.writeWithoutCaster(c) {
			continue
		}
		at, why := s.checkWhole(c, place)
		if why == nil {
			return c, at, nil
		}
		best = s.nearerMiss(best, refused{c, why})
	}
	if best.why == nil {
		return choice{}, nowhere, s.explainUnknown(said)
	}
	return choice{}, nowhere, s.word(best)
}
