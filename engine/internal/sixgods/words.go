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
		return "empty any one domain, or decline"
	case mercy:
		return "reduce the domains that have one or two pegs, or decline"
	case furiousHammer:
		return "remove any one peg"
	case brimstoneEffigy:
		return "place any peg in any domain, or decline"
	case shelteredRoots:
		return "shelter the two pegs in Melandru, or decline"
	case shiningBulwark:
		return fmt.Sprintf("bar a domain to %s", t.side.Other())
	case echoingLaughter:
		return fmt.Sprintf("place peg %d of %d, of either shade", made+1, length)
	case mirrorMask:
		for shade := range pegs.Side(pegs.Sides) {
			if p.agenda.placed[shade] > 0 {
				return fmt.Sprintf("now place a %s peg", shade.Other())
			}
		}
		return "place one light peg and one dark"
	default:
		if t.power == turnPlacements && length > 1 {
			return fmt.Sprintf("place %s peg %d of %d", t.side, made+1, length)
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
	switch {
	case why == wrongShade && t.power == mirrorMask:
		return rules.Refuse("SG-22", "Mirror Mask places one peg of each shade, and the %s one is down.", move.Piece.Side())
	case why == sameDomain && t.power == echoingLaughter:
		return rules.Refuse("SG-23", "Echoing Laughter has already put a peg in %s; it allows one a domain.", domain)
	}
	switch why {
	case notOptional:
		return rules.Refuse(t.power.ruling(), "%s cannot be declined: %s.", t.power.title(), p.taskText())
	case wrongColour:
		return rules.Refuse(t.power.ruling(), "A %s peg belongs in %[1]s; only Brimstone Effigy puts one elsewhere.", move.Piece.God().Title())
	case sameDomain:
		return rules.Refuse("SG-6", "%s last placed in %s, and may not place there twice running.", mover, domain)
	case barred:
		return rules.Refuse("SG-29", "Shining Bulwark bars %s to %s.", domain, t.side)
	case domainFull:
		return rules.Refuse("SG-7", "%s has no free hole.", domain)
	case noSupply:
		return rules.Refuse("SG-7", "All six %s pegs are on the board.", move.Piece.Title())
	case noSuchPiece:
		return rules.Refuse("SG-18", "%s has no %s peg.", domain, move.Piece.Title())
	case pieceSheltered:
		return rules.Refuse("SG-27", "Those pegs are sheltered; only Early Grave removes them.")
	case nothingToClear:
		return rules.Refuse("SG-15", "%s is empty already.", domain)
	default:
		if t.power == turnPlacements {
			return rules.Refuse("SG-5", "It is %s's turn: %s.", t.side, p.taskText())
		}
		return rules.Refuse(t.power.ruling(), "%s is playing %s: %s.", mover, t.power.title(), p.taskText())
	}
}
