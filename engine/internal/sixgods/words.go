package sixgods

import (
	"fmt"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// taskText says what the current task asks for, as the end of a sentence.
func (p *Position) taskText() string {
	t := p.agenda.current()
	made, length := p.agenda.progress()
	switch t.power {
	case earlyGrave:
		return "empty any one domain, or choose not to"
	case mercy:
		return "reduce the other domains that have one or two pegs, or choose not to"
	case furiousHammer:
		return "remove one peg from the board, either light or dark"
	case brimstoneEffigy:
		return "place any spare peg in any domain, or choose not to"
	case shelteredRoots:
		return "shelter the two pegs in Melandru, or choose not to"
	case shiningBulwark:
		return fmt.Sprintf("bar one domain, to keep %s out of it for two turns", prose.Capital(t.side.Other().String()))
	case echoingLaughter:
		return fmt.Sprintf("place peg %d of %d, light or dark, each in a different domain", made+1, length)
	case mirrorMask:
		for shade := range pegs.Side(pegs.Sides) {
			if p.agenda.placed[shade] > 0 {
				return fmt.Sprintf("now place a %s peg", shade.Other())
			}
		}
		return "place one light peg and one dark peg, in either order"
	case healingTouch:
		return fmt.Sprintf("place one more %s peg", t.side)
	default:
		if length > 1 {
			return fmt.Sprintf("place a %s peg, the %s of %s this turn", t.side, [...]string{"first", "second", "third"}[made], numbers[length])
		}
		return fmt.Sprintf("place a %s peg", t.side)
	}
}

func (p *Position) prompt() string {
	if t := p.agenda.current(); t.power != turnPlacements {
		return t.power.title() + ": " + p.taskText() + "."
	}
	return prose.Capital(p.taskText()) + "."
}

func (p *Position) refusal(why obstacle, move pegs.Move) *rules.Refusal {
	t := p.agenda.current()
	mover, domain := prose.Capital(t.side.String()), move.Domain.Title()
	switch why {
	case notOptional:
		return rules.Refuse(t.power.ruling(), "%s has to be used. %s must %s.", t.power.title(), mover, p.taskText())
	case wrongShade:
		return refuseShade(t, move.Piece.Side())
	case wrongColour:
		return rules.Refuse(t.power.ruling(), "A %s peg belongs in %[1]s. Only Brimstone Effigy can put it in another domain.", move.Piece.God().Title())
	case sameDomain:
		if t.power == echoingLaughter {
			return rules.Refuse("SG-23", "Echoing Laughter has already put a peg in %s. Each of its four pegs must go in a different domain.", domain)
		}
		return rules.Refuse("SG-6", "%s chose %s last time, and may not place there twice running.", mover, domain)
	case barred:
		return rules.Refuse("SG-29", "%s is barred from %s by Shining Bulwark, and may not place a peg there yet.", mover, domain)
	case domainFull:
		return rules.Refuse("SG-7", "%s has no free hole.", domain)
	case noSupply:
		return rules.Refuse("SG-7", "All six %s pegs are already on the board.", move.Piece.Title())
	case noSuchPiece:
		return rules.Refuse("SG-18", "%s has no %s peg to remove.", domain, move.Piece.Title())
	case pieceSheltered:
		return rules.Refuse("SG-27", "The two %s pegs are sheltered, so only Early Grave can remove them.", move.Piece.Title())
	case nothingToClear:
		return rules.Refuse("SG-15", "%s is already empty.", domain)
	default:
		return p.refuseVerb(t)
	}
}

func refuseShade(t task, shade pegs.Side) *rules.Refusal {
	switch t.power {
	case mirrorMask:
		return rules.Refuse("SG-22", "Mirror Mask has already placed its %s peg, so this one must be %s.", shade, shade.Other())
	case healingTouch:
		return rules.Refuse("SG-24", "Healing Touch places one of its owner's own pegs, so this one must be %s.", t.side)
	default:
		return rules.Refuse("SG-5", "It is %s's turn, so the peg must be a %[1]s one.", t.side)
	}
}

// refuseVerb is for a kind of move that the current task has no use for.
func (p *Position) refuseVerb(t task) *rules.Refusal {
	switch mover := prose.Capital(t.side.String()); {
	case t.power == turnPlacements:
		return rules.Refuse("SG-5", "It is %s's turn to place a peg.", t.side)
	case t.power.optional():
		return rules.Refuse(t.power.ruling(), "%s must first choose whether to use %s.", mover, t.power.title())
	default:
		return rules.Refuse(t.power.ruling(), "%s must first use %s, and %s.", mover, t.power.title(), p.taskText())
	}
}
