package followboard

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Colour is the logarithm of a counter's brightness, and how red and how blue it is, with the light that falls on it taken out.
type Colour [3]float64

func (c Colour) towards(d Colour, share float64) Colour {
	return Colour{c[0] + (d[0]-c[0])*share, c[1] + (d[1]-c[1])*share, c[2] + (d[2]-c[2])*share}
}

func (c Colour) distance(d Colour) float64 {
	return math.Sqrt((c[0]-d[0])*(c[0]-d[0]) + (c[1]-d[1])*(c[1]-d[1]) + (c[2]-d[2])*(c[2]-d[2]))
}

func (c Colour) hueGap(d Colour) float64 { return math.Hypot(c[1]-d[1], c[2]-d[2]) }

// departure is how far a counter is from a colour, under whichever light suits that colour best.
func (s *sight) departure(c Colour) float64 {
	return c.distance(Colour{min(max(c[0], s.darkest), s.lightest), s.colour[1], s.colour[2]})
}

// isAtAShadowsEdge reports whether the light on a counter is so uncertain that its tone says little.
func (s *sight) isAtAShadowsEdge() bool { return s.lightest-s.darkest > 0.25 }

// Example is one way that a side's counters have looked.
type Example struct {
	Light  bool   `json:"light"`
	Colour Colour `json:"colour"`
	// Spot is where it was first seen.
	Spot int `json:"spot"`
	// Proved says that a counter on another spot has looked the same, or that a player has named it. Until then it goes when its counter does, since that may have been a slip.
	Proved bool `json:"proved"`
}

func (e Example) shade() byte {
	if e.Light {
		return pegs.LightCounter
	}
	return pegs.DarkCounter
}

// Learned is what is known of the counters on one board. It can be kept as JSON. The zero value knows nothing.
type Learned struct {
	// Examples end with the one that was matched most lately.
	Examples []Example `json:"examples,omitempty"`
	// Former are those of counters that have left. They decide only what the game cannot.
	Former []Example `json:"former,omitempty"`
	// Opening says that a new game has begun, and the last one's counters are still on the board.
	Opening bool `json:"opening,omitempty"`
}

// Equal reports whether two values know just the same.
func (l Learned) Equal(other Learned) bool {
	return l.Opening == other.Opening && slices.Equal(l.Examples, other.Examples) && slices.Equal(l.Former, other.Former)
}

const (
	// A counter within sameColour of an example refines it, and one farther off becomes another.
	sameColour = 0.12
	// leastApart is how much the two sides' counters should differ.
	leastApart = 0.25
	// No example is tooNear to one of the other side's.
	tooNear = 0.8 * leastApart
	// examplesKept is for each side, and for each domain if those have their own shades.
	examplesKept = 8
)

// learner learns the counters as they are played, and tells whose each is.
type learner struct {
	examples, former []Example
	opening          bool
	// grounds is nil unless each domain has a colour, and so may have its own two shades.
	grounds []Colour
}

func newLearner(kept Learned, grounds []Colour) learner {
	sound := func(examples []Example) []Example {
		return slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.Spot < 0 || e.Spot >= pegs.HoleCount })
	}
	return learner{sound(kept.Examples), sound(kept.Former), kept.Opening, grounds}
}

func (l *learner) learned() Learned {
	return Learned{slices.Clone(l.examples), slices.Clone(l.former), l.opening}
}

func (l *learner) knows(shade byte) bool {
	return slices.ContainsFunc(l.examples, func(e Example) bool { return e.shade() == shade })
}

func (l *learner) knowsBoth() bool { return l.knows(pegs.LightCounter) && l.knows(pegs.DarkCounter) }

// needs reports whether to learn from a counter that a player has had to name. A peg in the shades of its domain was more likely just badly lit.
func (l *learner) needs(shade byte) bool { return l.grounds == nil || !l.knows(shade) }

// sharesShades reports whether two spots have the same two kinds of counter.
func (l *learner) sharesShades(hole, other int) bool {
	return l.grounds == nil || pegs.DomainOf(hole) == pegs.DomainOf(other)
}

// learn takes in a counter whose side is believed. It never lets the two sides' examples creep together, and a weak look adds one only where there is none.
func (l *learner) learn(hole int, shade byte, s *sight, how strength) {
	if how == named {
		l.forgetRivals(shade, s.colour)
	}
	var own []int
	for i, e := range l.examples {
		if e.shade() != shade && e.Colour.distance(s.colour) < tooNear {
			return
		} else if e.shade() == shade && l.sharesShades(hole, e.Spot) {
			own = append(own, i)
		}
	}
	next := Example{Light: shade == pegs.LightCounter, Colour: s.colour, Spot: hole, Proved: how == named}
	replaced := slices.IndexFunc(own, func(i int) bool { return s.departure(l.examples[i].Colour) < sameColour })
	switch {
	case replaced >= 0:
		old := l.examples[own[replaced]]
		next.Colour, next.Spot, next.Proved = old.Colour.towards(s.colour, 0.1), old.Spot, next.Proved || old.Proved || old.Spot != hole
	case own != nil && how == weak, s.isAtAShadowsEdge() && (own != nil || l.grounds != nil):
		return
	case len(own) >= examplesKept:
		replaced = l.leastNeeded(own)
	}
	if replaced >= 0 {
		l.examples = slices.Delete(l.examples, own[replaced], own[replaced]+1)
	}
	l.examples = append(l.examples, next)
}

// forgetRivals drops the other side's examples that a player's word contradicts, unless they are all that is known of that side.
func (l *learner) forgetRivals(shade byte, c Colour) {
	rest := slices.DeleteFunc(slices.Clone(l.examples), func(e Example) bool { return e.shade() != shade && e.Colour.distance(c) < tooNear })
	if slices.ContainsFunc(rest, func(e Example) bool { return e.shade() != shade }) {
		l.examples = rest
	}
}

// leastNeeded returns the place, in a list of examples, of the one that is most like another in it.
func (l *learner) leastNeeded(among []int) (place int) {
	nearest := math.Inf(1)
	for i, one := range among {
		for _, other := range among[i+1:] {
			if apart := l.examples[one].Colour.distance(l.examples[other].Colour); apart < nearest {
				nearest, place = apart, i
			}
		}
	}
	return place
}

// review forgets the unproved examples whose counters have gone, and the last game's counters once they have been cleared away.
// Pegs in the shades of their domains belong to their board, and to the same sides in every game.
func (l *learner) review(b *board) {
	isEmpty := !slices.ContainsFunc(b.spots[:], func(s spot) bool { return s.shade != pegs.EmptyHole })
	afresh := l.opening && isEmpty && l.grounds == nil
	l.opening = l.opening && !isEmpty
	var gone []Example
	l.examples = slices.DeleteFunc(l.examples, func(e Example) bool {
		s := &b.spots[e.Spot]
		goes := afresh || !e.Proved && s.doubt == nil && s.shade != e.shade() && s.shade != pegs.UnreadableHole
		if goes {
			gone = append(gone, e)
		}
		return goes
	})
	if gone != nil && !l.knowsBoth() {
		l.former = gone
	}
}
