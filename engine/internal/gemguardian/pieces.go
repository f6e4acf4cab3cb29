package gemguardian

import "github.com/pegwarden/pegwarden/engine/internal/rules"

type side int8

const (
	north side = iota
	south
)

var seats = [2]rules.Seat{"north", "south"}

func (s side) other() side    { return 1 - s }
func (s side) String() string { return string(seats[s]) }

// id is a piece's place in a state. Each side has its heroes, then its beast, then its twin (GG-51).
type id int8

const (
	nobody id = -1

	heroCount  = 6
	beastSlot  = heroCount
	twinSlot   = heroCount + 1
	perSide    = heroCount + 2
	pieceCount = 2 * perSide
)

func (s side) piece(slot int) id { return id(int(s)*perSide + slot) }

func (p id) owner() side   { return side(p / perSide) }
func (p id) isHero() bool  { return p%perSide < heroCount }
func (p id) isBeast() bool { return p%perSide == beastSlot }
func (p id) isTwin() bool  { return p%perSide == twinSlot }

// kind is a hero's slot too.
type kind int8

const (
	sword kind = iota
	axe
	spear
	bow
	wizard
	apprentice
	redDragon
	blueDragon
	gorgon
	giant
)

// traits are what a kind of piece is born with. near and far are its bonuses at distance 1, and beyond (GG-21).
type traits struct {
	name, title      string
	reach, near, far int
	large            bool
}

var kinds = [...]traits{
	sword:      {"sword", "Sword", 3, 1, 0, false},
	axe:        {"axe", "Axe", 3, 1, 0, false},
	spear:      {"spear", "Spear", 3, 1, 0, false},
	bow:        {"bow", "Bow", 3, 0, 1, false},
	wizard:     {"wizard", "Wizard", 1, 0, 0, false},
	apprentice: {"apprentice", "Apprentice", 1, 0, 0, false},
	redDragon:  {"dragon", "Red Dragon", 3, 2, 2, true},
	blueDragon: {"dragon", "Blue Dragon", 3, 2, 2, true},
	gorgon:     {"gorgon", "Gorgon", 3, 1, 1, false},
	giant:      {"giant", "Giant", 1, 2, 2, true},
}

// The animals of GG-52.
const (
	eagle = "eagle"
	bear  = "bear"
	otter = "otter"
)

type piece struct {
	kind kind
	// at is nowhere for the dead, and for a beast or twin that is not in play.
	at square
	// cameFrom is where its latest move began (GG-47). seenFrom is the same for a recent move in plain view.
	cameFrom, seenFrom square
	// cameUnseen is true if that move began while it was invisible.
	cameUnseen bool
	// acted is true once it has begun its action this turn, and attacked once that included an attack.
	acted, attacked      bool
	wounded, water, lost bool
	form                 string
	effects              [effectCount]timer
}

func newPiece(k kind, at square) piece {
	return piece{kind: k, at: at, cameFrom: nowhere, seenFrom: nowhere}
}

func (p *piece) has(e effect) bool  { return p.effects[e].running() }
func (p *piece) inPlay() bool       { return p.at != nowhere }
func (p *piece) inSight() bool      { return p.at >= 0 && !p.has(invisible) }
func (p *piece) hurt() bool         { return p.wounded || p.has(poisoned) }
func (p *piece) needsHealing() bool { return p.hurt() || p.has(frozen) }
func (p *piece) flies() bool        { return p.kind == redDragon || p.form == eagle || p.has(flying) }
func (p *piece) large() bool        { return kinds[p.kind].large }

// matchesLarge reports whether it can hurt a large piece without a spell (GG-51).
func (p *piece) matchesLarge() bool { return p.large() || p.has(strength) }

// fighting returns its reach and bonuses as it now is (GG-52).
func (p *piece) fighting() traits {
	switch p.form {
	case "":
		return kinds[p.kind]
	case bear:
		return traits{reach: 1, near: bearBonus, far: bearBonus}
	default:
		return traits{reach: 1}
	}
}
