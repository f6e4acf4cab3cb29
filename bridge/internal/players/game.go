package players

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/names"
)

// Typed is a result that somebody has typed in, such as that of a game on paper.
type Typed struct {
	// Key tells it from every other, and does not change.
	Key string
	// Game is the engine's ID for what was played.
	Game  string
	At    time.Time
	Names []string
	// Winner is an index of Names, or -1 for a draw.
	Winner int
	// Replaces is the ID of a stored game whose own result must not count, if any. With no Names, it only says how that game is listed.
	Replaces string
}

// ending says how a game stands.
type ending uint8

const (
	// unknown is for a game whose line is damaged.
	unknown ending = iota
	playing
	abandoned
	won
	drawn
)

// game is what the book needs of a stored game, or of a typed result. There may be 100,000, so it is kept small.
type game struct {
	facts
	seats []seat
	// tallied is true once the seats' uses are known.
	tallied bool
}

// facts is the part of a game that can be compared.
type facts struct {
	// number is 0 for a typed result, whose id is its Key.
	number int64
	id     string
	kind   unique.Handle[string]
	began  int64
	// stamp changes whenever the moves of a finished game may have.
	stamp  stamp
	ending ending
	// casual is true of a trial or an import.
	casual bool
	// winner is an index of the seats, if the game was won.
	winner int16
}

type seat struct {
	// who is nil for nobody.
	who  *spelling
	uses []use
	// sharesWin is true of an ally of the winner.
	sharesWin bool
}

// spelling is a name as it was typed, or else the coach at one strength.
type spelling struct {
	text   string
	person *person
}

func (g *game) isSameAs(other *game) bool {
	return g.facts == other.facts && slices.EqualFunc(g.seats, other.seats, func(a, b seat) bool { return a.who == b.who && a.sharesWin == b.sharesWin })
}

// inOrder orders games by when they began, which unlike their end does not change.
func inOrder(a, b *game) int {
	return cmp.Or(cmp.Compare(a.began, b.began), cmp.Compare(a.number, b.number), strings.Compare(a.id, b.id))
}

func (b *book) gameOf(line gamelist.Summary) *game {
	g := &game{facts: facts{number: line.Number, id: line.ID, kind: unique.Make(line.Game), began: line.Created.UnixMilli()}}
	g.casual, g.seats = line.Trial || gamelist.CameFromRecord(line), make([]seat, len(line.Seats))
	for i, sitter := range line.Seats {
		g.seats[i].sharesWin = sitter.SharesWin
		if g.seats[i].who = b.whoSits(line.Game, sitter); line.Winner != nil && *line.Winner == sitter.Seat {
			g.ending, g.winner, g.stamp = won, int16(i), stampOf(line.Updated, line.Moves)
		}
	}
	switch {
	case g.ending == won || len(line.Seats) == 0:
	case line.Over:
		g.ending = abandoned
	default:
		g.ending = playing
	}
	return g
}

func (b *book) gameOfTyped(typed Typed) *game {
	g := &game{facts: facts{id: typed.Key, kind: unique.Make(typed.Game), began: typed.At.UnixMilli(), ending: drawn}, tallied: true}
	if typed.Winner >= 0 && typed.Winner < len(typed.Names) {
		g.ending, g.winner = won, int16(typed.Winner)
	}
	for _, name := range typed.Names {
		g.seats = append(g.seats, seat{who: b.spell(name)})
	}
	return g
}

func (b *book) whoSits(kind string, sitter seating.Seat) *spelling {
	if sitter.Coach != "" {
		// The coach has strengths only in a game that it searches.
		if info, _ := engine.Lookup(kind); !info.Searched {
			return b.coach("")
		}
		return b.coach(sitter.Coach)
	}
	who := b.spell(sitter.Name)
	if who == nil || isDefault(who.text, sitter.Seat) {
		return nil
	}
	return who
}

// isDefault reports whether a name is only what a seat would be called anyway. The first release left the coach's on a seat that was taken from it.
func isDefault(name, seat string) bool {
	return strings.EqualFold(name, seat) || strings.EqualFold(name, coachName) || strings.EqualFold(name, coachName+" "+seat)
}

const coachName = "Coach"

// spell returns the one spelling with some text, or nil if that names nobody.
func (b *book) spell(text string) *spelling {
	known, isKnown := b.spellings[text]
	if !isKnown {
		if names.Key(text) != "" {
			known = &spelling{text: names.Tidy(text), person: b.personCalled(text)}
		}
		b.spellings[text] = known
	}
	return known
}

func (b *book) coach(strength engine.Strength) *spelling {
	if b.coaches[strength] == nil {
		b.coaches[strength] = &spelling{text: string(strength), person: &person{isCoach: true}}
	}
	return b.coaches[strength]
}

// personAt returns who has a seat, which may be the coach, or nil for nobody.
func (g *game) personAt(at int) *person {
	if who := g.seats[at].who; who != nil {
		return who.person
	}
	return nil
}

// has reports whether somebody has any of the seats before an index.
func (g *game) has(somebody *person, before int) bool {
	for at := range before {
		if g.personAt(at) == somebody {
			return true
		}
	}
	return false
}

// everyone yields each person in the game once, and the coach once for each of its strengths.
func (g *game) everyone(yield func(*person) bool) {
	for at := range g.seats {
		if somebody := g.personAt(at); somebody != nil && !g.has(somebody, at) && !yield(somebody) {
			return
		}
	}
}

func (g *game) wonBy(somebody *person) bool {
	for at, s := range g.seats {
		if g.ending == won && (at == int(g.winner) || s.sharesWin) && g.personAt(at) == somebody {
			return true
		}
	}
	return false
}

// hasRival reports whether anybody else played who was not the coach, with or without a name.
func (g *game) hasRival(of *person) bool {
	for at := range g.seats {
		if other := g.personAt(at); other == nil || other != of && !other.isCoach {
			return true
		}
	}
	return false
}
