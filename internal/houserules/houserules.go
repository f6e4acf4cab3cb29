// Package houserules describes what a table may change in Six Gods' Wrath, and puts its choices into words.
//
// It plays nothing. The rules, the peg reader and the pages all read it, and docs/house-rules.md describes it for players.
package houserules

import (
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Power is one of the author's twelve, wherever it wakes and whatever it is called.
type Power uint8

// The powers, each numbered as its Place in the standard game.
const (
	GripOfEntropy Power = iota
	EarlyGrave
	Mercy
	Judgment
	FuriousHammer
	BrimstoneEffigy
	ShelteredRoots
	WildGrowth
	MirrorMask
	EchoingLaughter
	HealingTouch
	ShiningBulwark
	// None stands at a place where nothing wakes.
	None

	Powers = None
)

// Dial is the one number of a power that can be changed.
type Dial struct {
	// Key is its name in a file. It is empty for a power that has no number.
	Key string
	// Label says what it counts.
	Label       string
	Least, Most int
}

var powers = [Powers + 1]struct {
	id       string
	standard Tuning
	dial     Dial
}{
	GripOfEntropy:   {"grip-of-entropy", Tuning{"Grip of Entropy", false, 1}, Dial{"turns", "Turns that the other side misses", 1, 3}},
	EarlyGrave:      {"early-grave", Tuning{"Early Grave", true, 0}, Dial{}},
	Mercy:           {"mercy", Tuning{"Mercy", true, 2}, Dial{"pegs", "Most pegs in a domain that it reduces", 1, 5}},
	Judgment:        {"judgment", Tuning{"Judgment", false, 4}, Dial{"pegs", "Fewest pegs in a domain that it reduces", 2, 6}},
	FuriousHammer:   {"furious-hammer", Tuning{"Furious Hammer", false, 1}, Dial{"pegs", "Pegs that it removes", 1, 3}},
	BrimstoneEffigy: {"brimstone-effigy", Tuning{"Brimstone Effigy", true, 1}, Dial{"pegs", "Pegs that it places", 1, 3}},
	ShelteredRoots:  {"sheltered-roots", Tuning{"Sheltered Roots", true, 0}, Dial{}},
	WildGrowth:      {"wild-growth", Tuning{"Wild Growth", false, 1}, Dial{"pegs", "Extra pegs on your next turn", 1, 3}},
	MirrorMask:      {"mirror-mask", Tuning{"Mirror Mask", false, 1}, Dial{"pegs", "Pegs of each shade that it places", 1, 3}},
	EchoingLaughter: {"echoing-laughter", Tuning{"Echoing Laughter", false, 4}, Dial{"pegs", "Pegs that it places", 1, 6}},
	HealingTouch:    {"healing-touch", Tuning{"Healing Touch", false, 1}, Dial{"pegs", "Pegs that it places", 1, 3}},
	ShiningBulwark:  {"shining-bulwark", Tuning{"Shining Bulwark", false, 2}, Dial{"turns", "Turns that the bar lasts", 1, LongestBar}},
	None:            {"none", Tuning{Name: "none"}, Dial{}},
}

const (
	// LongestBar is in the barred side's turns.
	LongestBar = 4
	// MostMissedTurns is the most that a side can owe at once, where they add up.
	MostMissedTurns = 6
)

// String is the power's heading in a file, such as "furious-hammer".
func (w Power) String() string { return powers[w].id }

// Title is the author's name for the power.
func (w Power) Title() string { return powers[w].standard.Name }

// Dial describes the power's number.
func (w Power) Dial() Dial { return powers[w].dial }

// Place is a god's two or a god's four. They go clockwise, with each god's two first.
type Place uint8

// Places is how many there are.
const Places Place = 2 * pegs.Gods

// PlaceOf takes a count of two or four.
func PlaceOf(god pegs.God, count int8) Place { return Place(god)*2 + Place(count/4) }

// God is the one whose domain must be held.
func (p Place) God() pegs.God { return pegs.God(p / 2) }

// Pegs is the number that it must be held with.
func (p Place) Pegs() int8 { return 2 + 2*int8(p%2) }

// Key is the place's name under its god's heading in a file: "two" or "four".
func (p Place) Key() string { return Number(int(p.Pegs())) }

var placeIDs = func() (ids [Places]string) {
	for place := range Places {
		ids[place] = place.God().String() + [...]string{"-2", "-4"}[place%2]
	}
	return ids
}()

// String is the place as a view has it, such as "lyssa-2".
func (p Place) String() string { return placeIDs[p] }

// Tuning is how a power is played, at every place that has it.
type Tuning struct {
	Name     string
	Optional bool
	// Number is the setting of its Dial.
	Number int
}

// Rules is the whole of a table's choices. It can be compared with ==.
type Rules struct {
	Gods    [pegs.Gods]string
	At      [Places]Power
	Tunings [Powers]Tuning
	Rulings [Rulings]bool
}

var standard = func() (r Rules) {
	for god := range pegs.God(pegs.Gods) {
		r.Gods[god] = god.Title()
	}
	for w := range Powers {
		r.At[w], r.Tunings[w] = w, powers[w].standard
	}
	return r
}()

// Standard returns the author's game.
func Standard() Rules { return standard }

// Unchanged returns the one shared copy of the author's game, which must not be changed.
func Unchanged() *Rules { return &standard }

// IsStandard reports whether nothing has been changed.
func (r *Rules) IsStandard() bool { return r == &standard || *r == standard }

// PowerAt returns the power at a place that is written as a view has it, or None.
func (r *Rules) PowerAt(id string) Power {
	for place := range Places {
		if placeIDs[place] == id {
			return r.At[place]
		}
	}
	return None
}

// Name is what the table calls a power.
func (r *Rules) Name(w Power) string {
	if w == None {
		return w.Title()
	}
	return r.Tunings[w].Name
}

// PowerNamed finds a power, or None, by the author's name, its heading or the table's name for it.
func (r *Rules) PowerNamed(name string) (Power, bool) {
	for w := range Powers + 1 {
		if alike(name, w.Title()) || alike(name, r.Name(w)) {
			return w, true
		}
	}
	return None, false
}

func alike(a, b string) bool {
	plain := func(name string) string { return strings.Join(strings.Fields(strings.ReplaceAll(name, "-", " ")), " ") }
	return strings.EqualFold(plain(a), plain(b))
}

// PlacesOf lists the places where a power wakes.
func (r *Rules) PlacesOf(w Power) (places []Place) {
	for place := range Places {
		if r.At[place] == w {
			places = append(places, place)
		}
	}
	return places
}

// IsOff reports whether no god has a power.
func (r *Rules) IsOff(w Power) bool { return !slices.Contains(r.At[:], w) }

// IsSequence reports whether a power moves its pegs one after another, and so waits for any other that does (SG-12).
func (r *Rules) IsSequence(w Power) bool {
	switch w {
	case MirrorMask, EchoingLaughter:
		return true
	case FuriousHammer, BrimstoneEffigy, HealingTouch:
		return r.Tunings[w].Number > 1
	default:
		return false
	}
}
