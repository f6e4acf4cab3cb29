package player

import (
	"slices"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
)

// standing is how well a piece would be placed on a square, for its own side.
func (j *evaluator) standing(p public.Piece, square string) float64 {
	score := 0.3 * float64(min(j.alliesNear(p, square), 2))
	// Only arriving heals.
	if terrain := j.Map.Terrain(square); hurt(p) && square != p.Square && (terrain == 'W' || terrain == 'C') {
		score += 0.4 * j.worth(p)
	}
	switch {
	case p.Side == "south":
		return score + j.guarding(p, square)
	case !p.Hero:
		return score - 0.15*float64(j.nearestEnemy(p.Side, square))
	default:
		return score + j.advancing(p, square)
	}
}

// advancing sends North's heroes south together, with the guardian behind the others, since a hero
// who comes alone is fought by all of South. When time or enemies run short, the guardian runs for it.
func (j *evaluator) advancing(p public.Piece, square string) float64 {
	left := j.routes.turns(p, square)
	var others []float64
	for _, ally := range j.Pieces {
		if ally.Side == p.Side && ally.Hero && ally.ID != p.ID && canFight(ally) {
			others = append(others, j.routes.turns(ally, ally.Square))
		}
	}
	slices.Sort(others)
	ahead := 0.0
	if len(others) > 0 && left < gatherDistance {
		ahead = max(min(others[min(2, len(others)-1)], gatherDistance)-left, 0)
	}
	switch {
	case p.ID != j.Guardian && j.barsGuardian(p, square):
		return -max(left, 2) - 2
	case p.ID != j.Guardian:
		return -max(left, 2) - 0.7*max(ahead-1, 0)
	case left == 0:
		return 1000
	case j.LastRound > 0 && float64(j.LastRound-j.Round) < left+4, j.defenders() <= 2, left <= 2, p.Effects["invisible"] > 1:
		return -4 * left
	default:
		return -1.2*left - 3*ahead
	}
}

// barsGuardian reports whether an ally on a square would close the guardian's last way on through the
// ward, where every square is a stop and so nobody can be passed.
func (j *evaluator) barsGuardian(ally public.Piece, square string) bool {
	guardian := j.pieces[j.Guardian]
	if guardian.Square == "" || j.apart(square, guardian.Square) != 1 || j.Map.Terrain(guardian.Square) != '=' {
		return false
	}
	leadsOn := func(next string) bool {
		return j.routes.turns(guardian, next) < j.routes.turns(guardian, guardian.Square)
	}
	for x, y := range j.routes.around(j.Map.Locate(guardian.Square)) {
		next := j.Map.Square(x, y)
		taken := slices.ContainsFunc(j.Pieces, func(p public.Piece) bool { return p.Square == next && p.ID != ally.ID })
		if next != square && !taken && leadsOn(next) {
			return false
		}
	}
	return leadsOn(square)
}

// gatherDistance is how many turns from the fortress North's heroes begin to wait for each other.
const gatherDistance = 9

func (j *evaluator) defenders() (count int) {
	for _, p := range j.Pieces {
		if p.Side == "south" && canFight(p) {
			count++
		}
	}
	return count
}

// guarding keeps South's pieces between the fortress and the nearest of North's heroes, at the edge of the ward.
func (j *evaluator) guarding(p public.Piece, square string) float64 {
	const post = 4.5
	score := 0.0
	if len(j.runners) > 0 {
		leader := j.runners[0]
		for _, runner := range j.runners {
			if j.routes.turns(runner, runner.Square) < j.routes.turns(leader, leader.Square) {
				leader = runner
			}
		}
		score = -0.1 * float64(j.apart(square, leader.Square))
	}
	if p.Hero {
		score -= 0.7 * max(j.routes.turns(public.Piece{Water: true}, square)-post, 0)
	}
	return score
}

func (j *evaluator) apart(one, other string) int {
	x1, y1 := j.Map.Locate(one)
	x2, y2 := j.Map.Locate(other)
	return max(x1-x2, x2-x1, y1-y2, y2-y1)
}

// alliesNear counts the allies who would help a piece to defend a square.
func (j *evaluator) alliesNear(p public.Piece, square string) (count int) {
	for _, ally := range j.Pieces {
		if ally.Side == p.Side && ally.ID != p.ID && canFight(ally) && j.apart(square, ally.Square) == 1 {
			count++
		}
	}
	return count
}

func (j *evaluator) nearestEnemy(side, square string) int {
	nearest := len(j.Map.Rows)
	for _, enemy := range j.Pieces {
		if enemy.Side != side && enemy.Hero && enemy.Square != "" {
			nearest = min(nearest, j.apart(square, enemy.Square))
		}
	}
	return nearest
}
