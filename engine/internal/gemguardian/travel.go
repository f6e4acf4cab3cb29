package gemguardian

import (
	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

const (
	speedFactor = 2
	giantFactor = 3
	// fallsOn is the face that drops a piece from a precarious square.
	fallsOn = 1
)

var (
	errRock      = rules.Refuse("GG-1", "That square is rock, and no piece can stand on rock.")
	errNotAHero  = rules.Refuse("GG-3", "Only heroes can enter a fortress, and the {piece} is not a hero.")
	errNorthOnly = rules.Refuse("GG-2", "South's pieces cannot enter the northern fortress.")
	errNoWater   = rules.Refuse("GG-9", "The {piece} has no water, so it cannot enter the desert. A hero gets water by ending a move on or beside a watering hole.")
)

// checkEntry says why a piece may not stand on a square, whoever is there now.
func (s *state) checkEntry(p id, at square) *rules.Refusal {
	switch terrain := s.realm.terrain[at]; {
	case terrain == rock:
		return errRock
	case (terrain == northFortress || terrain == southFortress) && !p.isHero():
		return errNotAHero
	case terrain == northFortress && s.sideOf(p) == south:
		return errNorthOnly
	case terrain == desert && p.isHero() && !s.pieces[p].water:
		return errNoWater
	default:
		return nil
	}
}

func halved(moveRange int) int { return max(moveRange/2, 1) }

// moveRange returns how far a piece may go by a path that avoids slow squares, and by one that does not (GG-17).
func (s *state) moveRange(p id) (dry, wet int) {
	dry = s.roll
	if s.pieces[p].has(speed) {
		dry *= speedFactor
	}
	if s.pieces[p].kind == giant {
		dry *= giantFactor
	}
	if wet = halved(dry); s.pieces[p].hurt() {
		return wet, wet
	}
	return dry, wet
}

// slows reports whether a square halves a piece's move (GG-5).
func (s *state) slows(p *piece, at square) bool {
	terrain := s.realm.terrain[at]
	wet := terrain == swamp || terrain == lake && !s.ice.running() && !p.has(waterwalk)
	return wet && !p.flies() && !p.has(speed) && p.form != otter
}

func (s *state) minesKill(p id, at square) bool {
	return s.mined(at, s.sideOf(p).other()) && !s.pieces[p].has(shield)
}

// stops reports whether entering a square ends a piece's move.
func (s *state) stops(p id, at square) bool {
	terrain := s.realm.terrain[at]
	if terrain == ward || terrain == southFortress {
		return p.isHero() && s.sideOf(p) == north
	}
	return !s.pieces[p].flies() && (terrain == portal || terrain == precarious || s.minesKill(p, at) || s.bloody(at))
}

// Marks that a search leaves on squares.
const (
	markTaken = 1 << iota
	markEnemy
	markDry
	markWet
)

// reach lists the squares that a piece can move to (GG-16).
func (s *state) reach(p id) (squares []square) {
	marks := make([]uint8, len(s.realm.terrain))
	for other := range id(pieceCount) {
		if at := s.pieces[other].at; at >= 0 {
			marks[at] = markTaken
			if s.sideOf(other) != s.sideOf(p) && s.pieces[other].inSight() {
				marks[at] |= markEnemy
			}
		}
	}
	dry, wet := s.moveRange(p)
	s.search(p, marks, markWet, wet)
	if dry > wet && !s.slows(&s.pieces[p], s.pieces[p].at) {
		s.search(p, marks, markDry, dry)
	}
	for at := range square(len(marks)) {
		if marks[at]&(markDry|markWet) != 0 && marks[at]&markTaken == 0 && s.checkEntry(p, at) == nil {
			squares = append(squares, at)
		}
	}
	return squares
}

// search marks every square that a path of so many steps can enter. A dry path keeps off slow squares.
func (s *state) search(p id, marks []uint8, mark uint8, steps int) {
	mover := &s.pieces[p]
	flies := mover.flies()
	queue := append(make([]square, 0, len(marks)), mover.at)
	marks[mover.at] |= mark
	for range steps {
		frontier := queue
		queue = queue[len(queue):]
		for _, from := range frontier {
			for _, at := range s.realm.neighbours[from] {
				if marks[at]&mark != 0 || !flies && (marks[at]&markEnemy != 0 || s.checkEntry(p, at) != nil || mark == markDry && s.slows(mover, at)) {
					continue
				}
				if marks[at] |= mark; !s.stops(p, at) {
					queue = append(queue, at)
				}
			}
		}
	}
}

// travel moves a piece, and does what its destination calls for.
func (m *play) travel(p id, to square) {
	mover := &m.pieces[p]
	mover.cameFrom, mover.cameUnseen, mover.at = mover.at, mover.has(invisible), to
	if !mover.cameUnseen {
		mover.seenFrom = mover.cameFrom
	}
	staysUnseen := mover.has(invisible) && m.safeGround(to)
	if staysUnseen {
		m.say("move", "GG-36", "%s moves unseen to %s.", p, to)
		defer m.keepSecret(p.owner(), 0)
	} else {
		m.say("move", "GG-16", "%s moves to %s.", p, to)
		m.reappear(p)
	}
	if m.minesKill(p, to) && !m.survivesMine(p) {
		return
	}
	if m.bloody(to) && !mover.has(poisoned) {
		m.begin(p, poisoned)
		m.say("loss", "GG-40", "The %s is poisoned by the Gorgon's blood, and dies in %d rounds unless it is healed.", m.title(p), effects[poisoned].rounds)
	}
	m.arrive(p)
	if p.isHero() && mover.inPlay() && !mover.water && m.realm.near(to, 1, wateringHole) {
		mover.water = true
		m.say("effect", "GG-9", "The %s collects water from the watering hole, and can now enter the desert.", m.title(p))
	}
}

func (m *play) survivesMine(p id) bool {
	if !p.isBeast() {
		m.say("effect", "GG-48", "There is an enemy mine on that square.")
		m.kill(p)
		return false
	}
	layer := &m.camps[m.sideOf(p).other()]
	layer.mines, layer.minefield = nil, timer{}
	m.say("power", "GG-48", "The %s clears all the enemy's mines, and is unharmed.", m.title(p))
	return true
}

func (m *play) arrive(p id) {
	switch mover := &m.pieces[p]; m.terrainUnder(p) {
	case well, cave:
		if mover.needsHealing() {
			m.heal(p, "GG-11")
		}
	case portal:
		if other := m.realm.otherPortal(mover.at); m.occupant(other) == nobody {
			mover.at = other
			m.say("power", "GG-6", "The portal carries the %s to %s.", m.title(p), other)
		} else {
			m.say("effect", "GG-6", "There is a piece on the other portal, so the %s stays here.", m.title(p))
		}
	case precarious:
		if m.realm.inOuterColumn(mover.at) {
			m.say("loss", "GG-8", "That square is precarious, so a die is rolled. On a %d the %s falls off the edge of the world, and is lost for good.", fallsOn, m.title(p))
		} else {
			m.say("effect", "GG-7", "That square is precarious, so a die is rolled. On a %d the %s falls, and may be wounded or killed.", fallsOn, m.title(p))
		}
		m.schedule(task{step: fallStep, side: m.sideOf(p), piece: p})
	case southFortress:
		if p == m.guardian {
			m.win(north, "GG-13")
		}
	}
}

func (m *play) keepFooting(p id, face int) {
	switch {
	case face != fallsOn:
		m.say("effect", "GG-7", "The %s does not fall.", m.title(p))
	case m.realm.inOuterColumn(m.pieces[p].at):
		m.say("loss", "GG-8", "The %s falls off the edge of the world, and not even Resurrection can bring it back.", m.title(p))
		m.kill(p)
		m.pieces[p].lost = true
	default:
		m.say("loss", "GG-7", "The %s falls, and must roll for damage.", m.title(p))
		m.schedule(task{step: damageStep, side: m.sideOf(p), piece: p})
	}
}
