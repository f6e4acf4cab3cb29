package player

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

// mapAnalysis is what a side makes of the map.
type mapAnalysis struct {
	eyeoftheworld.View
	side      string
	region    map[string]*eyeoftheworld.Region
	character map[string]*eyeoftheworld.Character

	// hunted are the characters that the opponent's triggers aim at, and escorts those that set off the side's own.
	hunted, escorts map[string]bool
	// wanted are the regions to take, and guarded those to keep. posts hold a captive who needs an escort.
	wanted, guarded, posts map[string]bool
	// distance and fromHome are roughly the armies in the way, to the nearest wanted region and from the nearest guarded one.
	distance, fromHome map[string]float64
	// fromEnemy is the same for the opponent, from the nearest of its regions.
	fromEnemy map[string]float64
}

func analyseMap(view eyeoftheworld.View, side string) *mapAnalysis {
	s := &mapAnalysis{
		View: view, side: side, region: map[string]*eyeoftheworld.Region{}, character: map[string]*eyeoftheworld.Character{},
		hunted: map[string]bool{}, escorts: map[string]bool{}, wanted: map[string]bool{}, guarded: map[string]bool{}, posts: map[string]bool{},
	}
	for i, r := range view.Regions {
		s.region[r.ID] = &view.Regions[i]
	}
	for i, c := range view.Characters {
		s.character[c.ID] = &view.Characters[i]
	}
	for _, trigger := range view.Triggers {
		for _, id := range trigger.Targets {
			s.note(*s.character[id], trigger.Side == side)
		}
		for _, id := range trigger.By {
			s.escorts[id] = s.escorts[id] || trigger.Side == side
		}
	}
	for _, objective := range view.Objectives {
		for _, condition := range objective.Conditions {
			if condition.Kind == "free" {
				s.note(*s.character[condition.Character], objective.Side != side)
			}
		}
	}
	enemy := map[string]bool{}
	for _, r := range view.Regions {
		enemy[r.ID] = s.hostile(&r)
	}
	if len(s.wanted) == 0 {
		s.wanted = enemy
	}
	s.distance, s.fromHome, s.fromEnemy = s.spread(s.wanted, s.mine), s.spread(s.guarded, s.mine), s.spread(enemy, s.hostile)
	return s
}

// note marks the region of a character on whom the game turns: the side's prey, or else the opponent's.
func (s *mapAnalysis) note(c eyeoftheworld.Character, prey bool) {
	s.hunted[c.ID] = s.hunted[c.ID] || !prey
	switch r := s.region[c.Region]; {
	case r == nil:
	case s.mine(r):
		s.guarded[r.ID], s.posts[r.ID] = true, s.posts[r.ID] || prey
	case prey || c.Status != "free":
		s.wanted[r.ID] = true
	}
}

func (s *mapAnalysis) mine(r *eyeoftheworld.Region) bool { return r.Holder == s.side }

func (s *mapAnalysis) hostile(r *eyeoftheworld.Region) bool {
	return !s.mine(r) && r.Holder != "neutral" && r.Holder != ""
}

func (s *mapAnalysis) atPost(c eyeoftheworld.Character) bool {
	return s.escorts[c.ID] && c.Serves == s.side && s.posts[c.Region]
}

// far is beyond any distance on a map.
const far = 1e6

func (s *mapAnalysis) spread(sources map[string]bool, open func(*eyeoftheworld.Region) bool) map[string]float64 {
	distance := make(map[string]float64, len(s.Regions))
	var queue []string
	for _, r := range s.Regions {
		if distance[r.ID] = far; sources[r.ID] {
			distance[r.ID], queue = 0, append(queue, r.ID)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		r := s.region[queue[0]]
		beyond := distance[r.ID] + 1
		if !open(r) && !sources[r.ID] {
			beyond += float64(r.Armies)
		}
		for _, id := range r.Neighbours {
			if beyond < distance[id] {
				distance[id], queue = beyond, append(queue, id)
			}
		}
	}
	return distance
}

// threat is the most armies that the opponent could bring against a region from within two steps, bar one region.
func (s *mapAnalysis) threat(r *eyeoftheworld.Region, except string) (most int) {
	hostile := func(id string) bool { return id != except && s.hostile(s.region[id]) }
	for _, near := range r.Neighbours {
		if hostile(near) {
			most = max(most, s.region[near].Armies+2)
		}
		for _, further := range s.region[near].Neighbours {
			if hostile(further) && !hostile(near) {
				most = max(most, s.region[further].Armies-s.region[near].Armies)
			}
		}
	}
	return most
}

// shortfall is the armies that a guarded region lacks.
func (s *mapAnalysis) shortfall(r *eyeoftheworld.Region) int {
	if !s.guarded[r.ID] {
		return 0
	}
	return s.threat(r, "") - r.Armies
}

// need ranks regions for new armies: the guarded that are short, and then the front nearest to what is wanted.
func (s *mapAnalysis) need(r *eyeoftheworld.Region) float64 {
	if short := s.shortfall(r); short > 0 {
		return far + float64(short)
	}
	if !slices.ContainsFunc(r.Neighbours, func(id string) bool { return !s.mine(s.region[id]) && s.distance[id] < s.distance[r.ID] }) {
		return -far - s.distance[r.ID]
	}
	return float64(r.Armies)/2 - s.distance[r.ID]
}

func (s *mapAnalysis) neediest(regions []*eyeoftheworld.Region) (chosen *eyeoftheworld.Region) {
	highest := math.Inf(-1)
	for _, r := range regions {
		if need := s.need(r); need > highest {
			chosen, highest = r, need
		}
	}
	return chosen
}

func (s *mapAnalysis) safety(r *eyeoftheworld.Region) float64 {
	return float64(r.Armies) + s.fromEnemy[r.ID] - float64(s.threat(r, ""))
}

// joinedTo returns a region, and those that a chain of the side's own leads to.
func (s *mapAnalysis) joinedTo(from *eyeoftheworld.Region) []*eyeoftheworld.Region {
	reached := []*eyeoftheworld.Region{from}
	for i := 0; i < len(reached); i++ {
		for _, id := range reached[i].Neighbours {
			if next := s.region[id]; s.mine(next) && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return reached
}
