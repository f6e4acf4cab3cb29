package players

import "unique"

// totals adds up one player's games.
type totals struct {
	of        *person
	games     map[unique.Handle[string]]*Results
	opponents map[*person]*Results
	// uses is by the ID of a use.
	uses   []int
	unread int
	// steps is how many of the player's steps have been added.
	steps int
}

// recentSteps is how many of a player's latest games are added up afresh each time, because those are the ones that change.
const recentSteps = 64

// totals adds up all of somebody's games, of which the older may have been added up before. uses is how many IDs there are.
func (p *person) totals(uses int) *totals {
	older := p.older.copyFor(p, uses)
	older.addUpTo(len(p.steps) - recentSteps)
	if p.older = nil; older.unread == 0 {
		p.older = older
	}
	all := older.copyFor(p, uses)
	all.addUpTo(len(p.steps))
	return all
}

// copyFor returns empty totals for nil.
func (t *totals) copyFor(of *person, uses int) *totals {
	if t == nil {
		t = &totals{}
	}
	copied := &totals{of: of, games: copyResults(t.games), opponents: copyResults(t.opponents), uses: make([]int, uses), unread: t.unread, steps: t.steps}
	copy(copied.uses, t.uses)
	return copied
}

func copyResults[Key comparable](all map[Key]*Results) map[Key]*Results {
	copied := make(map[Key]*Results, len(all))
	for key, results := range all {
		copied[key] = new(*results)
	}
	return copied
}

func (t *totals) addUpTo(steps int) {
	for ; t.steps < steps; t.steps++ {
		var before step
		if t.steps > 0 {
			before = t.of.steps[t.steps-1]
		}
		if now := t.of.steps[t.steps]; now.played > before.played || now.coached > before.coached {
			t.add(now.game, now.played > before.played)
		}
	}
}

func (t *totals) add(g *game, againstPeople bool) {
	hasWon := g.wonBy(t.of)
	if againstPeople {
		count(t.games, g.kind, hasWon, g.ending == won && !hasWon, g.ending == drawn)
	}
	for at := range g.seats {
		switch other := g.personAt(at); {
		case other == t.of:
			for _, used := range g.seats[at].uses {
				t.uses[used.id] += int(used.times)
			}
		case other != nil && !g.has(other, at):
			count(t.opponents, other, hasWon && !g.wonBy(other), !hasWon && g.wonBy(other), g.ending == drawn)
		}
	}
	if !g.tallied {
		t.unread++
	}
}

func count[Key comparable](all map[Key]*Results, key Key, won, lost, drawn bool) {
	results := all[key]
	if results == nil {
		results = &Results{}
		all[key] = results
	}
	results.Played++
	results.Won += int(oneIf(won))
	results.Lost += int(oneIf(lost))
	results.Drawn += int(oneIf(drawn))
}
