// Package player plays Gem Guardian with a purpose, for self-play. It has only a seat's view to go by.
//
// It looks no further than the move in hand: it scores each one, and makes the best. Scores are in
// rough turns of progress, so that a fight can be weighed against a walk.
package player

import (
	"math"
	"math/rand/v2"
	"slices"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// maxNoise is the most that chance adds to a score, so that games differ.
const maxNoise = 0.05

// evaluator is one seat's opinion of one moment.
type evaluator struct {
	public.View
	seat   string
	pieces map[string]public.Piece
	routes *routes
	// runners are North's heroes in sight.
	runners []public.Piece
}

// Choose picks a move.
func Choose(seat rules.Seat, view any, legal []string, random *rand.Rand) string {
	j := &evaluator{seat: string(seat), pieces: map[string]public.Piece{}}
	j.View, _ = view.(public.View)
	j.routes = routesOf(j.Map)
	for _, p := range j.Pieces {
		if j.pieces[p.ID] = p; p.Side == "north" && p.Hero && p.Square != "" {
			j.runners = append(j.runners, p)
		}
	}
	best, bestScore := legal[0], math.Inf(-1)
	consider := func(score float64, move, square string) {
		if score += maxNoise * random.Float64(); score > bestScore {
			if best, bestScore = move, score; square != "" {
				best += " " + square
			}
		}
	}
	for _, c := range j.Choices {
		if len(c.Squares) == 0 {
			consider(j.score(c), c.Move, "")
		}
		for _, square := range c.Squares {
			consider(j.scoreSquare(c, square), c.Move, square)
		}
	}
	return best
}

func (j *evaluator) score(c public.Choice) float64 {
	switch c.Verb {
	case "attack":
		// An attack after a move costs no action, so it comes before the next piece's move.
		gain := j.gain(j.pieces[c.Piece], j.pieces[c.Target], c.Odds.Win)
		if gain > 0 && j.pieces[c.Piece].From != "" {
			gain += 10
		}
		return gain
	case "cast":
		return j.scoreSpell(c)
	case "wish":
		return j.scoreWish(c)
	case "discard":
		return -keepPriority[c.Spell]
	case "end", "done", "pass":
		return maxNoise
	default:
		return 0
	}
}

func (j *evaluator) scoreSquare(c public.Choice, square string) float64 {
	subject := j.pieces[j.Subject]
	switch {
	case c.Verb == "move":
		return j.scoreMove(c, square)
	case c.Spell == "minefield" || j.Step == "mine":
		return j.scoreMine(c, square)
	case c.Verb == "cast" || j.Step == "twin":
		return j.scoreSummons(square)
	case subject.Side == j.seat:
		return j.standing(subject, square)
	default:
		return -j.standing(subject, square)
	}
}

func (j *evaluator) scoreMove(c public.Choice, square string) float64 {
	p := j.pieces[c.Piece]
	score := j.standing(p, square) - j.standing(p, p.Square)
	if p.Controlled {
		score = -score
	}
	if i := slices.IndexFunc(c.Openings, func(o public.Opening) bool { return o.Square == square }); i >= 0 {
		score += max(j.gain(p, j.pieces[c.Openings[i].Target], c.Openings[i].Win), 0)
	}
	return score - j.hazard(p, square)
}

// gain is what an attack is worth, on average.
func (j *evaluator) gain(attacker, target public.Piece, win float64) float64 {
	risk := j.worth(attacker)
	if attacker.Controlled {
		risk = -risk
	}
	// The loser dies one time in three and is wounded as often, which counts as half a death, or kills if it is hurt already.
	harm := 0.5
	if hurt(target) {
		harm = 0.6
	}
	return win*harm*j.worth(target) - (1-win)*0.5*risk
}

// worth is what a piece's death would cost its side. South cannot tell the guardian, and so fears
// whichever hero is nearest to the fortress.
func (j *evaluator) worth(p public.Piece) float64 {
	switch {
	case !p.Hero:
		return 0.8
	case p.ID == j.Guardian:
		return 16
	case p.Side == "north" && j.seat == "south" && p.Square != "":
		return 3 + 14/max(j.routes.turns(p, p.Square), 1)
	case p.Side == "south" && j.seat == "north":
		return 4
	case p.Kind == "wizard" || p.Kind == "apprentice":
		return 3
	default:
		return 2.2
	}
}

func hurt(p public.Piece) bool     { return p.Wounded || p.Effects["poisoned"] > 0 }
func canFight(p public.Piece) bool { return p.Square != "" && !hurt(p) && p.Effects["frozen"] == 0 }

func enemyOf(side string) string {
	return map[string]string{"north": "south", "south": "north"}[side]
}

// hazard is what ending a move on a square is likely to cost.
func (j *evaluator) hazard(p public.Piece, square string) float64 {
	column, _ := j.Map.Locate(square)
	switch mined := slices.Contains(j.Sides[enemyOf(p.Side)].Mines, square); {
	case mined && !p.Hero && !p.Twin:
		return -1
	case mined && p.Effects["shield"] == 0, slices.Contains(j.Blood, square):
		return 2 * j.worth(p)
	case j.Map.Terrain(square) != '!':
		return 0
	case column == 0 || column == len(j.Map.Rows[0])-1:
		return j.worth(p) / 6
	default:
		return j.worth(p) / 12
	}
}
