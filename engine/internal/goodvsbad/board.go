package goodvsbad

import (
	"cmp"
	_ "embed" // for the board
	"fmt"
	"slices"
	"strconv"

	"github.com/pegwarden/pegwarden/engine/internal/content"
	"github.com/pegwarden/pegwarden/engine/internal/record"
	"github.com/pegwarden/pegwarden/internal/prose"
)

//go:embed content/board.toml
var builtInBoard string

const (
	// A longer connector could not be read on a phone.
	longestConnector = 35
	placesPerSeat    = longestConnector + 1
	maxNameLength    = 40
)

// board is the board's file.
type board struct {
	Name           string
	Connectors     []int
	EncounterEvery int `toml:"encounter_every"`
	GrowBy         int `toml:"grow_by"`
	GrowBelow      int `toml:"grow_below"`
}

func readBoard(options map[string]string) (b board, _ error) {
	file, err := content.Read(options, "board", builtInBoard, &b)
	if err != nil {
		return b, err
	}
	if err := record.CheckText("name", b.Name, maxNameLength); err != nil {
		return b, file.Fault("name", "%v", err)
	}
	if len(b.Connectors) != maxSeats-minSeats+1 {
		return b, file.Fault("connectors", `"connectors" needs five lengths, for two to six players, and has %d`, len(b.Connectors))
	}
	for i, length := range b.Connectors {
		err = cmp.Or(err, file.InRange(fmt.Sprint("connectors.", i), length, 1, longestConnector))
	}
	err = cmp.Or(err, file.InRange("encounter_every", b.EncounterEvery, 2, longestConnector), file.InRange("grow_by", b.GrowBy, 1, longestConnector))
	if most := placesPerSeat - b.GrowBy; err == nil && (b.GrowBelow < 1 || b.GrowBelow > most) {
		err = file.Needs("grow_below", fmt.Sprintf("from 1 to %d, so that no road grows past %d spaces", most, longestConnector), b.GrowBelow)
	}
	return b, err
}

// place is a base, or so many steps clockwise from one. An Extension therefore renames nothing (GB-25).
type place int16

const nowhere place = -1

func (p seat) base() place { return place(p) * placesPerSeat }

func (at place) connector() seat { return seat(at / placesPerSeat) }
func (at place) step() int       { return int(at % placesPerSeat) }
func (at place) isBase() bool    { return at.step() == 0 }

var placeNames = func() (names [maxSeats * placesPerSeat]string) {
	for at := range place(len(names)) {
		if names[at] = at.connector().String(); !at.isBase() {
			names[at] += strconv.Itoa(at.step())
		}
	}
	return names
}()

func (at place) String() string { return placeNames[at] }

// title is what sentences call a place.
func (at place) title() string {
	if at.isBase() {
		return "the " + prose.Capital(at.String()) + " base"
	}
	return fmt.Sprint(prose.Capital(at.connector().String()), " ", at.step())
}

const topLevel = 6

// tiles are those that a space may take at the top level (GB-12).
var tiles = [...][4]string{{"item", "event", "cure", "raise"}, {"event", "damage", "rest", "home"}}

type space struct {
	side side
	// level is 0 unless the space is Good or Bad.
	level, tile uint8
	// marker is the card that lies there.
	marker card
}

func (sp space) is(d side) bool { return sp.level > 0 && sp.side == d }

// rule is the ID of the sheet's entry for a Good or Bad space.
func (sp space) rule() string {
	if sp.level == topLevel {
		return sideNames[sp.side] + "-" + tiles[sp.side][sp.tile]
	}
	return sideNames[sp.side] + "-" + strconv.Itoa(int(sp.level))
}

func (m *play) alter(at place) *space {
	m.spaces = slices.Clone(m.spaces)
	return &m.spaces[at]
}

func (s *state) ringSize() int { return s.seats * (s.length + 1) }

// onRing counts the spaces clockwise from the first base.
func (s *state) onRing(at place) int { return int(at.connector())*(s.length+1) + at.step() }

// from is the place so many steps clockwise, or the other way if they are negative.
func (s *state) from(at place, steps int) place {
	index := ((s.onRing(at)+steps)%s.ringSize() + s.ringSize()) % s.ringSize()
	return seat(index/(s.length+1)).base() + place(index%(s.length+1))
}

func (s *state) isEncounter(at place) bool {
	return !at.isBase() && at.step()%s.board.EncounterEvery == 0
}

// deckAt is harder the further an Encounter space is from a base (GB-2).
func (s *state) deckAt(at place) deck {
	distance := min(at.step(), s.length+1-at.step())
	return min(easiest+deck((distance-1)/s.board.EncounterEvery), hardest)
}

// liftable lists a side's spaces that are below a level.
func (s *state) liftable(d side, below uint8) (places []place) {
	for at, sp := range s.spaces {
		if sp.is(d) && sp.level < below {
			places = append(places, place(at))
		}
	}
	return places
}
