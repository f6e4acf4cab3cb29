package sixgods

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// drawing is a board, ready to be drawn.
type drawing struct {
	holes  [pegs.HoleCount]hole
	wedges [pegs.Gods]wedge
	// mover is shown in the hub.
	mover string
	// house gives the gods their names. It is nil for a board that is no game's.
	house *houserules.Rules
}

// under returns the drawing with the names that some house rules give the gods.
func (d drawing) under(house *houserules.Rules) drawing {
	d.house = house
	return d
}

// worded puts the table's names into one of the drawing's labels.
func (d *drawing) worded(label string) string {
	return cmp.Or(d.house, houserules.Unchanged()).Reword(label)
}

type hole struct {
	filled bool
	piece  pegs.Piece
	// mark is a symbol drawn over it: "open", "lit", "add", "take", "wrong", "barred", "choice", "win" or "latest".
	mark      string
	sheltered bool

	// The rest is for a camera's board. awaited is true of a counter that is still to be put on the spot.
	awaited, stray bool
	// doubt is "overruled" or "unreadable", if the camera is not being followed here.
	doubt string
}

type wedge struct {
	// dim marks a domain where there is no move.
	dim   bool
	label string
	// claim is the side that has the claim, if any.
	claim string
	// tap is the attribute that makes it a button.
	tap map[string]any
}

// wedgeKey has all that a domain's wedge is drawn from, and domainHoles all that its holes are.
type (
	wedgeKey struct {
		domain      pegs.God
		dim         bool
		claim, name string
	}
	domainHoles struct {
		domain pegs.God
		holes  [pegs.HolesPerDomain]hole
	}
)

func (d *drawing) holesOf(domain pegs.God) domainHoles {
	return domainHoles{domain, [pegs.HolesPerDomain]hole(d.holes[int(domain)*pegs.HolesPerDomain:])}
}

// drawPegs fills each domain from the rim inwards with dark, and from the centre outwards with light,
// so that a peg stays where it is while the other side plays.
func drawPegs(board pegs.Board) (d drawing) {
	for domain := range pegs.God(pegs.Gods) {
		var contents []string
		for offset := range pegs.Piece(pegs.Kinds) {
			// The domain's own colour first, so that strays do not shift the rest.
			piece := pegs.PieceOf(offset.Side(), (domain+offset.God())%pegs.Gods)
			count := board[domain][piece]
			for range count {
				d.put(pegs.Spot{Domain: domain, Piece: piece}, "")
			}
			if count > 0 && piece.God() == domain {
				contents = append(contents, ui.Count(int(count), piece.Side().String()+" peg"))
			} else if count > 0 {
				contents = append(contents, ui.Count(int(count), "stray "+piece.Title()+" peg"))
			}
		}
		if contents == nil {
			contents = []string{"empty"}
		}
		d.wedges[domain].label = domain.Title() + ": " + strings.Join(contents, ", ")
	}
	return d
}

// inOrder lists a domain's holes in the order that a shade fills them.
func (d *drawing) inOrder(domain pegs.God, shade pegs.Side) []*hole {
	holes := make([]*hole, pegs.HolesPerDomain)
	for i := range holes {
		holes[i] = &d.holes[int(domain)*pegs.HolesPerDomain+i]
	}
	if shade == pegs.Dark {
		slices.Reverse(holes)
	}
	return holes
}

func (d *drawing) nextFree(domain pegs.God, shade pegs.Side) *hole {
	for _, h := range d.inOrder(domain, shade) {
		if !h.filled && h.mark == "" {
			return h
		}
	}
	return &hole{}
}

func (d *drawing) put(spot pegs.Spot, mark string) {
	*d.nextFree(spot.Domain, spot.Piece.Side()) = hole{filled: true, piece: spot.Piece, mark: mark}
}

// newest returns the unmarked peg at a spot that went in last.
func (d *drawing) newest(spot pegs.Spot) *hole {
	for _, h := range slices.Backward(d.inOrder(spot.Domain, spot.Piece.Side())) {
		if h.filled && h.piece == spot.Piece && h.mark == "" {
			return h
		}
	}
	return &hole{}
}

func drawPosition(view engine.View) drawing {
	state := stateOf(view)
	board := pegs.BoardOf(state.Pegs)
	d := drawPegs(board)
	d.markClaimsAndShelter(state)
	if view.ToMove != nil {
		d.mover = *view.ToMove
		for name := range state.Sides[d.mover].Bars {
			domain := pegs.GodNamed(name)
			d.wedges[domain].label += ". " + ui.Capital(d.mover) + " is barred from it"
			for range pegs.HolesPerDomain {
				d.nextFree(domain, pegs.Light).mark = "barred"
			}
		}
	} else if view.Winner != nil {
		d.mover = *view.Winner
		d.markWin(board)
	}
	return d
}

func (d *drawing) markClaimsAndShelter(state rules.View) {
	d.house = (*houserules.Changes)(state.HouseRules).Rules()
	for side := range pegs.Side(pegs.Sides) {
		for name, count := range state.Sides[side.String()].Shelters {
			d.markShelter(pegs.Home(side, pegs.GodNamed(name)), count)
		}
	}
	for name, side := range state.Claimants {
		w := &d.wedges[pegs.GodNamed(name)]
		w.claim = side
		w.label += ". " + ui.Capital(side) + " has the claim"
	}
}

func (d *drawing) markShelter(spot pegs.Spot, count int) {
	d.wedges[spot.Domain].label += ". " + ui.Capital(houserules.Number(count)) + " " + spot.Piece.Side().String() + " pegs are sheltered"
	for _, h := range d.inOrder(spot.Domain, spot.Piece.Side()) {
		if h.filled && h.piece == spot.Piece && count > 0 {
			h.sheltered = true
			count--
		}
	}
}

func (d *drawing) markWin(board pegs.Board) {
	for spot, count := range board.All() {
		if count == pegs.HolesPerDomain {
			for domain := range d.wedges {
				d.wedges[domain].dim = domain != int(spot.Domain)
			}
			for _, h := range d.inOrder(spot.Domain, pegs.Light) {
				h.mark = "win"
			}
		}
	}
}

// markChores draws the pegs that are to come out in the free holes, and marks those that are to go in.
func (d *drawing) markChores(chores []string) {
	for _, text := range chores {
		if chore := pegs.MustMove(text); chore.Verb == pegs.Remove {
			d.put(chore.Spot, "take")
		} else {
			d.newest(chore.Spot).mark = "add"
		}
	}
}

var lightMarks = map[byte]string{'p': "lit", 'a': "add", 't': "take", 'x': "wrong", 'b': "barred", 'c': "choice", 'w': "win"}

// drawHoles draws a board as it physically is, with its lights.
func drawHoles(holes pegs.Holes, lights string) drawing {
	var d drawing
	d.wedges = drawPegs(holes.Board()).wedges
	for i := range len(holes) {
		spot, filled := holes.At(i)
		d.holes[i] = hole{filled: filled, piece: spot.Piece}
		if holes[i] == pegs.UnreadableHole {
			d.holes[i].mark = "unreadable"
		} else if i < len(lights) {
			d.holes[i].mark = lightMarks[lights[i]]
		}
	}
	return d
}

func (d drawing) label() string {
	labels := make([]string, len(d.wedges))
	for i, w := range d.wedges {
		labels[i] = w.label
	}
	return d.worded(strings.Join(labels, ". "))
}

var markLabels = map[string]string{
	"lit":    ". You can play here",
	"add":    ". Put a peg in here",
	"take":   ". Take this peg out",
	"wrong":  ". This hole does not match the game",
	"barred": ". This domain is barred",
	"choice": ". Pegwarden is asking about this hole",
}

func (h hole) label(number int) string {
	contents := "empty"
	if h.filled {
		contents = h.piece.Title() + " peg"
	}
	if h.sheltered {
		contents += ", sheltered"
	}
	return fmt.Sprintf("%s: %s%s", pegs.HoleTitle(number), contents, markLabels[h.mark])
}
