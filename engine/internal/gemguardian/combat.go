package gemguardian

import (
	public "github.com/pegwarden/pegwarden/engine/gemguardian"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

const (
	spellReach    = 3
	fireballReach = 4
	maxDice       = 3
	dieFaces      = 6

	flyingBonus   = 1
	spellBonus    = 2
	bearBonus     = 2
	strengthBonus = 2
	fireballBonus = 2

	// woundsFrom and killsFrom are the least damage that does each (GG-22).
	woundsFrom = 3
	killsFrom  = 5
)

var (
	errTargetDead    = rules.Refuse("GG-26", "The {target} is dead.")
	errTargetUnseen  = rules.Refuse("GG-26", "The {target} is invisible, so no attack or spell can be aimed at it.")
	errCannotAttack  = rules.Refuse("GG-23", "The {attacker} is {ailment}, so it cannot attack.")
	errFromSanctuary = rules.Refuse("GG-2", "The {attacker} is in the northern fortress, and no piece can attack from there.")
	errInSanctuary   = rules.Refuse("GG-2", "The enemy {target} is in the northern fortress, where it cannot be attacked.")
	errTooFar        = rules.Refuse("GG-19", "The enemy {target} is {distance} from the {attacker}, and this attack reaches only {reach}.")
	errNotInLine     = rules.Refuse("GG-19", "The enemy {target} is not in a straight line from the {attacker}. An attack goes along a row, a column or a diagonal.")
	errRockInLine    = rules.Refuse("GG-19", "There is rock between the {attacker} and the enemy {target}.")
	errPieceInLine   = rules.Refuse("GG-19", "Another piece stands between the {attacker} and the enemy {target}.")
	errInForest      = rules.Refuse("GG-10", "The enemy {target} is in the forest, where it can be attacked only from the next square.")
	errTooLarge      = rules.Refuse("GG-51", "The enemy {target} is too large for the {attacker} to attack. That takes a spell, a dragon, a Giant or a hero with Strength.")
)

// checkAttack holds a weapon's attack, or a foe spell, to GG-19.
func (s *state) checkAttack(c choice) *rules.Refusal {
	attacker, target := &s.pieces[c.attacker()], &s.pieces[c.target]
	switch {
	case !target.inPlay():
		return errTargetDead
	case !target.inSight():
		return errTargetUnseen
	case attacker.needsHealing():
		return errCannotAttack
	case s.terrainUnder(c.attacker()) == northFortress:
		return errFromSanctuary
	case s.terrainUnder(c.target) == northFortress:
		return errInSanctuary
	case s.realm.distance(attacker.at, target.at) > s.reachOf(c):
		return errTooFar
	case s.terrainUnder(c.target) == forest && s.realm.distance(attacker.at, target.at) > 1:
		return errInForest
	case c.verb == attackVerb && target.large() && !attacker.matchesLarge():
		return errTooLarge
	default:
		return s.checkLine(attacker, target.at)
	}
}

func (s *state) reachOf(c choice) int {
	switch {
	case c.verb == attackVerb:
		return s.pieces[c.piece].fighting().reach
	case c.flier != nobody:
		return 1
	case c.spell == spells.Fireball:
		return fireballReach
	default:
		return spellReach
	}
}

func (s *state) checkLine(attacker *piece, target square) *rules.Refusal {
	direction, aligned := s.realm.direction(attacker.at, target)
	if !aligned {
		return errNotInLine
	}
	for at := attacker.at + direction; at != target && !attacker.flies(); at += direction {
		if s.realm.terrain[at] == rock {
			return errRockInLine
		}
		if between := s.occupant(at); between != nobody && s.pieces[between].inSight() {
			return errPieceInLine
		}
	}
	return nil
}

// The two roles in a fight.
const (
	attacking = iota
	defending
)

// fight is an attack, from its declaration to its last roll. A change makes a copy.
type fight struct {
	choice
	pieces      [2]id
	dice, bonus [2]int
	odds        public.Odds
	faces       [2][]int
}

// matchUp works out each side's dice and bonus, and the odds (GG-20, GG-21).
func (s *state) matchUp(c choice) fight {
	f := fight{choice: c, pieces: [2]id{c.attacker(), c.target}}
	apart := s.realm.distance(s.pieces[c.attacker()].at, s.pieces[c.target].at)
	for role, p := range f.pieces {
		duellist := &s.pieces[p]
		switch f.dice[role] = s.diceFor(p, f.pieces); {
		case role == attacking && c.verb == castVerb:
			f.bonus[role] = spellBonus
		case apart == 1:
			f.bonus[role] = duellist.fighting().near
		default:
			f.bonus[role] = duellist.fighting().far
		}
		if role == attacking && duellist.flies() {
			f.bonus[role] += flyingBonus
		}
		if duellist.has(strength) {
			f.bonus[role] += strengthBonus
		}
	}
	f.odds = s.odds(&f)
	return f
}

func (s *state) diceFor(duellist id, both [2]id) int {
	if s.pieces[duellist].has(army) {
		return maxDice
	}
	dice := 1
	for p := range id(pieceCount) {
		ally := &s.pieces[p]
		if p == duellist || s.sideOf(p) != s.sideOf(duellist) || !ally.inSight() || ally.needsHealing() || s.terrainUnder(p) == northFortress {
			continue
		}
		if s.realm.distance(ally.at, s.pieces[both[attacking]].at) == 1 || s.realm.distance(ally.at, s.pieces[both[defending]].at) == 1 {
			dice++
		}
	}
	return min(dice, maxDice)
}

// attackerWins compares each side's best die. North wins ties (GG-20).
func (s *state) attackerWins(f *fight, attack, defence int) bool {
	lead := attack + f.bonus[attacking] - defence - f.bonus[defending]
	return lead > 0 || lead == 0 && s.sideOf(f.pieces[attacking]) == north
}

func (p *piece) diesOf(damage int) bool {
	return damage >= killsFrom || damage >= woundsFrom && p.hurt()
}

// damageBonus is what an attack adds to its damage roll.
type damageBonus struct {
	extra   int
	freezes bool
}

func (s *state) damageBonusOf(f *fight) damageBonus {
	if f.casts(spells.Fireball) {
		return damageBonus{extra: fireballBonus}
	}
	return damageBonus{freezes: s.pieces[f.piece].kind == blueDragon}
}

func (s *state) winDamages(f *fight) bool {
	return f.casts(spells.Fireball) || f.verb == attackVerb && s.pieces[f.piece].kind != gorgon
}

func (s *state) lossDamages(f *fight) bool {
	return !s.pieces[f.pieces[attacking]].large() || s.pieces[f.target].matchesLarge()
}
