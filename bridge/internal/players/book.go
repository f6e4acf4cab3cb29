package players

import (
	"cmp"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/glicko"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/names"
)

// book is every game, and what follows from them for each person. Each rating depends on all the games before it, so
// a change to a game takes back the steps from that game on, and settle makes them again. Most changes are near the end.
type book struct {
	// stored is in order of number. ordered has the typed results too, as inOrder has it.
	stored, ordered []*game
	typed           map[string]*game
	// replaced has the stored games whose results have been typed over, by ID. Each is now won, or else abandoned.
	replaced map[string]ending
	// settled is how many of ordered have their steps.
	settled int

	aliases   aliases
	spellings map[string]*spelling
	coaches   map[engine.Strength]*spelling
	// people are by the key of the name that they go by.
	people map[string]*person
	uses   useNames
	// standings is nil if it must be made again.
	standings []Player
}

type person struct {
	key     string
	isCoach bool
	// steps has one for each of their games but trials and imports, in order.
	steps []step
	// older adds up the first of those, and may be nil.
	older *totals
}

// step is a game, and where it left one of its players.
type step struct {
	game   *game
	rating glicko.Rating
	// These count the games so far: those with a result against people, and those of them that were won, drawn and rated.
	played, won, drawn, rated int32
	// coached counts those with a result against the coach.
	coached int32
}

func (p *person) now() step {
	if len(p.steps) == 0 {
		return step{rating: glicko.Unrated()}
	}
	return p.steps[len(p.steps)-1]
}

func (p *person) takeBackStep() {
	if p.steps = p.steps[:len(p.steps)-1]; p.older != nil && p.older.steps > len(p.steps) {
		p.older = nil
	}
}

func newBook(known aliases) *book {
	return &book{aliases: known, spellings: map[string]*spelling{}, coaches: map[engine.Strength]*spelling{}, people: map[string]*person{}}
}

func (b *book) personCalled(name string) *person {
	key := names.Key(b.aliases.current(name))
	if b.people[key] == nil {
		b.people[key] = &person{key: key}
	}
	return b.people[key]
}

// fill gives an empty book its stored games, which are in order of number.
func (b *book) fill(games []*game) {
	b.stored, b.ordered = games, slices.SortedFunc(slices.Values(games), inOrder)
}

func (b *book) find(number int64) (int, bool) {
	return slices.BinarySearchFunc(b.stored, number, func(g *game, number int64) int { return cmp.Compare(g.number, number) })
}

// put sets the stored game with a number. It is nil if there is none.
func (b *book) put(number int64, now *game) {
	at, found := b.find(number)
	switch {
	case found && now == nil:
		b.swap(b.stored[at], nil)
		b.stored = slices.Delete(b.stored, at, at+1)
	case found && !now.isSameAs(b.stored[at]):
		b.swap(b.stored[at], now)
		b.stored[at] = now
	case !found && now != nil:
		b.swap(nil, now)
		b.stored = slices.Insert(b.stored, at, now)
	}
}

// putTyped sets all the typed results.
func (b *book) putTyped(results []Typed) {
	typed, replaced := map[string]*game{}, map[string]ending{}
	for _, result := range results {
		if result.Replaces != "" && result.Winner >= 0 {
			replaced[result.Replaces] = won
		} else if result.Replaces != "" {
			replaced[result.Replaces] = abandoned
		}
		if len(result.Names) == 0 || typed[result.Key] != nil {
			continue
		}
		now, was := b.gameOfTyped(result), b.typed[result.Key]
		if typed[result.Key] = was; was == nil || !was.isSameAs(now) {
			b.swap(was, now)
			typed[result.Key] = now
		}
	}
	for key, was := range b.typed {
		if typed[key] == nil {
			b.swap(was, nil)
		}
	}
	if first := slices.IndexFunc(b.ordered, func(g *game) bool { return replaced[g.id] != b.replaced[g.id] }); first >= 0 {
		b.unsettle(first)
	}
	b.typed, b.replaced = typed, replaced
}

// swap takes one game out of the order and puts another in. Either may be nil.
func (b *book) swap(out, in *game) {
	if out != nil {
		at, _ := slices.BinarySearchFunc(b.ordered, out, inOrder)
		b.unsettle(at)
		b.ordered = slices.Delete(b.ordered, at, at+1)
	}
	if in != nil {
		at, _ := slices.BinarySearchFunc(b.ordered, in, inOrder)
		b.unsettle(at)
		b.ordered = slices.Insert(b.ordered, at, in)
	}
}

// rename gives every spelling to the person who now has it.
func (b *book) rename(known aliases) {
	b.unsettle(0)
	b.aliases, b.people = known, map[string]*person{}
	for _, who := range b.spellings {
		if who != nil {
			who.person = b.personCalled(who.text)
		}
	}
}

// unsettle takes back the steps of the games from an index on.
func (b *book) unsettle(from int) {
	for b.standings = nil; b.settled > from; b.settled-- {
		if g := b.ordered[b.settled-1]; !g.casual {
			for somebody := range g.everyone {
				somebody.takeBackStep()
			}
		}
	}
}

func (b *book) settle() {
	var steps []step
	for ; b.settled < len(b.ordered); b.settled++ {
		g := b.ordered[b.settled]
		if g.casual {
			continue
		}
		// Everyone is rated against the others as they stood before the game.
		steps = steps[:0]
		for somebody := range g.everyone {
			steps = append(steps, b.stepOf(somebody, g))
		}
		next := steps
		for somebody := range g.everyone {
			somebody.steps, next = append(somebody.steps, next[0]), next[1:]
		}
	}
}

func (b *book) hasResult(g *game) bool {
	return !g.casual && g.ending >= won && (g.number == 0 || b.replaced[g.id] == unknown)
}

func (b *book) stepOf(somebody *person, g *game) step {
	next := somebody.now()
	if next.game = g; !b.hasResult(g) {
		return next
	}
	if g.hasRival(somebody) {
		next.played++
		next.won += oneIf(g.wonBy(somebody))
		next.drawn += oneIf(g.ending == drawn)
	}
	if somebody.isCoach {
		return next
	}
	results, metCoach := make([]glicko.Result, 0, 8), false
	for other := range g.everyone {
		if score, met := g.score(somebody, other); other.isCoach {
			metCoach = true
		} else if met {
			results = append(results, glicko.Result{Opponent: other.now().rating, Score: score})
		}
	}
	next.coached += oneIf(metCoach)
	next.rated += oneIf(len(results) > 0)
	next.rating = next.rating.After(results...)
	return next
}

// score returns how one player of a game with a result did against another. Two who both lost to a third have no score, and nor do allies who won.
func (g *game) score(of, against *person) (score float64, met bool) {
	switch {
	case of == against, g.wonBy(of) && g.wonBy(against):
		return 0, false
	case g.ending == drawn:
		return 0.5, true
	case g.wonBy(of):
		return 1, true
	default:
		return 0, g.wonBy(against)
	}
}

func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

// nameOf returns the name that was chosen for somebody, or else their name as it was first typed. They must have a step.
func (b *book) nameOf(somebody *person) string {
	if chosen, isChosen := b.aliases[somebody.key]; isChosen {
		return chosen.Is
	}
	first := somebody.steps[0].game
	at := slices.IndexFunc(first.seats, func(s seat) bool { return s.who != nil && s.who.person == somebody })
	return first.seats[at].who.text
}

// lookUp returns the person with a name, or nil if nobody has played under it.
func (b *book) lookUp(name string) *person {
	if found := b.people[names.Key(b.aliases.current(name))]; found != nil && len(found.steps) > 0 {
		return found
	}
	return nil
}
