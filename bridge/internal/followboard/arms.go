package followboard

import (
	"image"
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// One picture of a spot cannot tell a fingernail from a peg, or a counter that has been let go from one that is still held.
// But a finger has an arm, which comes from outside the board. So the cells that differ from the backdrop are joined into shapes,
// and a shape that runs well beyond the spots is an arm, or the edge of a new shadow.

// crossing is what reaches a spot from outside the board.
type crossing uint8

const (
	uncrossed crossing = iota
	// shaded may be only the edge of a shadow. It also stands for not knowing, as near a hand, or when the backdrop does not fit.
	shaded
	// touched has the wrong hue for a shadow.
	touched
)

// These are shares of the distance between two spots.
const (
	// A shape within touchingShare of a spot is on it. No counter or its shadow reaches beyond countersShare.
	touchingShare, countersShare = 0.55, 1.0
	// gapShare is the widest gap in one shape, where skin is just like what is under it.
	gapShare = 0.45
	// A spot within nearShare of a hand is in doubt, because a whole finger can be just like the wood.
	nearShare = 2.5
	// An arm covers at least leastArm squares of that distance beyond the counters, and leastSkin of those have changed hue.
	leastArm, leastSkin = 0.9, 0.6
)

// arms is what lies across one frame.
type arms struct {
	spots [pegs.HoleCount]crossing
	// cells has the crossing that each cell of the thumbnail is part of. It is nil if the backdrop does not fit.
	cells []crossing
	// hasHand is true if a hand is anywhere in the picture.
	hasHand bool
}

// find looks for arms. pitch is the distance between two spots, in counters' radii.
func (b *backdrop) find(s *sketch, at *places, pitch float64) (found arms) {
	if !b.fits(s, at) {
		for hole := range found.spots {
			found.spots[hole] = shaded
		}
		return found
	}
	shapes := shapes{differences: b.differences(s), size: s.Rect.Size(), pitch: pitch * at.radius() / float64(s.scale)}
	shapes.isBurnt = func(cell int) bool {
		was, is := b.cells[cell], s.cell(cell%b.width, cell/b.width)
		return max(was[0], was[1], was[2], is[0], is[1], is[2]) > burnt
	}
	shapes.nearSpot = make([]bool, len(b.cells))
	for hole := range at.spots {
		s.eachCell(&at.spots[hole], countersShare*pitch, func(cell int) { shapes.nearSpot[cell] = true })
	}
	found.cells = make([]crossing, len(b.cells))
	for first := range found.cells {
		cells, kind := shapes.take(first)
		for _, cell := range cells {
			found.cells[cell] = kind
		}
		found.hasHand = found.hasHand || kind == touched
	}
	for hole := range at.spots {
		s.eachCell(&at.spots[hole], touchingShare*pitch, func(cell int) { found.spots[hole] = max(found.spots[hole], found.cells[cell]) })
		if found.hasHand && found.spots[hole] == uncrossed {
			s.eachCell(&at.spots[hole], nearShare*pitch, func(cell int) {
				if found.cells[cell] == touched {
					found.spots[hole] = shaded
				}
			})
		}
	}
	return found
}

// eachCell visits the cells whose middles are within some radii of a spot.
func (s *sketch) eachCell(spot *place, radii float64, visit func(cell int)) {
	scale := float64(s.scale)
	reach := plane.Point{X: radii * math.Hypot(spot.across.X, spot.down.X), Y: radii * math.Hypot(spot.across.Y, spot.down.Y)}
	box := image.Rect(int((spot.middle.X-reach.X)/scale), int((spot.middle.Y-reach.Y)/scale), int((spot.middle.X+reach.X)/scale)+1, int((spot.middle.Y+reach.Y)/scale)+1)
	box, area := box.Intersect(s.Rect), spot.across.X*spot.down.Y-spot.across.Y*spot.down.X
	for row := box.Min.Y; row < box.Max.Y; row++ {
		for column := box.Min.X; column < box.Max.X; column++ {
			x, y := (float64(column)+0.5)*scale-spot.middle.X, (float64(row)+0.5)*scale-spot.middle.Y
			across, down := (x*spot.down.Y-y*spot.down.X)/area, (y*spot.across.X-x*spot.across.Y)/area
			if across*across+down*down <= radii*radii {
				visit(row*s.Rect.Dx() + column)
			}
		}
	}
}

// shapes joins the cells that differ.
type shapes struct {
	differences []difference
	nearSpot    []bool
	isBurnt     func(cell int) bool
	size        image.Point
	// pitch is the distance between two spots, in cells.
	pitch float64
}

// take removes the shape that has a cell in it, if any does, and says what it is.
func (s *shapes) take(first int) (cells []int, kind crossing) {
	var beyond, skin float64
	add := func(cell int) {
		weight, x, y := 0.0, cell%s.size.X, cell/s.size.X
		switch {
		case x == 0 || y == 0 || x == s.size.X-1 || y == s.size.Y-1:
			// The board may fill the picture, and then the rest of an arm is out of sight.
			weight = s.pitch
		case s.nearSpot[cell]:
		case s.isBurnt(cell):
			// So it is where both a pale arm and the table are burnt out.
			weight = s.pitch / 2
		default:
			weight = 1
		}
		if beyond += weight; s.differences[cell] == aHue {
			skin += weight
		}
		s.differences[cell], cells = noDifference, append(cells, cell)
	}
	if s.differences[first] != noDifference {
		add(first)
	}
	gap := min(max(int(gapShare*s.pitch+0.5), 1), 3)
	for i := 0; i < len(cells); i++ {
		x, y := cells[i]%s.size.X, cells[i]/s.size.X
		for row := max(y-gap, 0); row <= min(y+gap, s.size.Y-1); row++ {
			for cell := row*s.size.X + max(x-gap, 0); cell <= row*s.size.X+min(x+gap, s.size.X-1); cell++ {
				if s.differences[cell] != noDifference {
					add(cell)
				}
			}
		}
	}
	switch square := s.pitch * s.pitch; {
	case beyond < leastArm*square:
		return cells, uncrossed
	case skin < leastSkin*square:
		return cells, shaded
	default:
		return cells, touched
	}
}

// Once the picture has been still for so long, a shadow and then a hand become part of the backdrop. Otherwise a mug beside the board would be an arm for ever.
const restingShadowTime, restingArmTime Millis = 2000, 6000

// noteCrossings tells each spot what reaches it.
func (b *board) noteCrossings(found *arms) {
	for hole := range b.spots {
		s, now := &b.spots[hole], found.spots[hole]
		s.wasHandled, s.wasUnseen = now == touched || s.wasHandled && s.doubt != nil, s.wasUnseen && s.doubt != nil
		d := s.doubt
		if d == nil {
			continue
		}
		if d.crossing == touched && now != touched && found.hasHand {
			// One look may miss a finger, so what was seen under it counts only if the whole hand has gone.
			d.voted = 0
		}
		if d.crossing = max(now, min(d.absorbed, shaded)); b.isBesideCover(hole) {
			d.crossing = max(d.crossing, shaded)
		}
	}
}

// isBesideCover is a second guard against fingers, which lie side by side, in case their arm is just like the table.
func (b *board) isBesideCover(hole int) bool {
	for other := range b.spots {
		d := b.spots[other].doubt
		if other != hole && d != nil && d.sight.finding == covered && !d.isSlight && b.layout[hole].Distance(b.layout[other]) < 1.45*b.pitch {
			return true
		}
	}
	return false
}

// renewBackdrop follows a still look. What reaches a spot that is in doubt is kept out of the backdrop until it has lain still for long.
func (b *board) renewBackdrop(l look, found *arms) {
	waits := func(kind crossing, patience Millis) bool {
		return l.stillFor < patience && b.anyDoubt(func(d *doubt) bool { return d.crossing == kind })
	}
	stays := [...]bool{shaded: waits(shaded, restingShadowTime), touched: waits(touched, restingArmTime) || l.stillFor < restingShadowTime}
	// Parts of a hand's shadow may not be joined to it, and would leave a shape behind when it goes.
	if found.cells == nil && stays[shaded] || found.hasHand && stays[touched] {
		return
	}
	var keep []bool
	for _, kind := range found.cells {
		keep = append(keep, kind == shaded && stays[shaded])
	}
	b.backdrop.renew(l.sketch, l.view.places, keep)
	for hole := range b.spots {
		if d := b.spots[hole].doubt; d != nil && !stays[d.crossing] {
			d.absorbed = max(d.absorbed, d.crossing)
		}
	}
}
