package seepaper

import (
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/internal/paperboard"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Alignment is where the page is in a picture.
type Alignment struct {
	// Map takes the millimetres of package paperboard to pixels.
	Map plane.Map `json:"map"`
	// Markers is how many of the six were seen.
	Markers int `json:"markers"`
}

// leastFineness is the fewest pixels to a millimetre, in the most foreshortened direction, at which petals can be told apart.
const leastFineness = 0.55

// page is the board in one picture.
type page struct {
	Alignment
	picture *plane.Picture
	// white is the paper's usual colour.
	white plane.Colour
	// usualFlower is the strength of the flowers that were found, or faintFlower if none was.
	usualFlower float64
	// onPage and inPicture are the landmarks that have been found: markers' corners, and flowers.
	onPage, inPicture []plane.Point
	views             [pegs.HoleCount]view
}

// view is the picture round one spot, in millimetres from the spot's middle.
type view struct {
	picture              *plane.Picture
	middle, across, down plane.Point
}

func (v *view) pixel(p plane.Point) plane.Point {
	return plus(plus(v.middle, v.across, p.X), v.down, p.Y)
}

// fineness is how many pixels a millimetre is, in the direction in which that is fewest.
func (v *view) fineness() float64 {
	a, d := v.across, v.down
	return math.Abs(math.Hypot(a.X+d.Y, a.Y-d.X)-math.Hypot(a.X-d.Y, a.Y+d.X)) / 2
}

var spotMiddles = func() (middles [pegs.HoleCount]plane.Point) {
	for hole := range middles {
		middles[hole] = plane.Point(paperboard.Spot(hole))
	}
	return middles
}()

// align starts from the markers, and then lets the flowers of the empty spots correct for curled paper, the lens, and markers that are hidden.
// Each round's flowers bring the next ones within reach.
func align(picture *plane.Picture, markers []marker) (*page, error) {
	p := &page{picture: picture, usualFlower: faintFlower, Alignment: Alignment{Markers: len(markers)}}
	p.onPage, p.inPicture = cornerPairs(markers)
	var whites []plane.Colour
	for _, m := range markers {
		whites = append(whites, m.white)
	}
	p.white = medianColour(whites)
	var found [pegs.HoleCount]bool
	var strengths []float64
	for round, landmarks := 0, 0; ; round++ {
		if !p.placeViews() {
			return nil, ErrNoPage
		}
		if round == 3 || len(p.onPage) == landmarks {
			break
		}
		landmarks = len(p.onPage)
		for hole := range p.views {
			if found[hole] {
				continue
			}
			if middle, strength, isThere := p.views[hole].findFlower(); isThere {
				p.onPage, p.inPicture, found[hole] = append(p.onPage, spotMiddles[hole]), append(p.inPicture, middle), true
				strengths = append(strengths, strength)
			}
		}
	}
	if medianOf(p.views[:], func(v view) float64 { return v.fineness() }) < leastFineness {
		return nil, ErrTooSmall
	}
	if len(strengths) > 0 {
		p.usualFlower = quantile(strengths, 0.5)
	}
	if p.isBlurred(len(strengths)) {
		return nil, ErrBlurred
	}
	return p, nil
}

// isBlurred reports whether flowers are so weak that an empty spot might pass for a counter. A full board has none, but no traces of them either.
func (p *page) isBlurred(flowers int) bool {
	if flowers > 0 && p.usualFlower < 1.22 {
		return true
	}
	traces := 0
	for i := range p.views {
		v := &p.views[i]
		if f := v.flowerAt(v.strongest(plane.Point{}, 1, 0.6, closeLook)); f.isFaint(1.1) && f.outer.strength() < faintFlower {
			traces++
		}
	}
	return traces >= 5 && traces > 2*flowers
}

// placeViews fits a flat page to the landmarks, and shifts each spot by what that leaves over at the landmarks near it.
func (p *page) placeViews() (fits bool) {
	if p.Map, fits = plane.Fit(p.onPage, p.inPicture); !fits {
		return false
	}
	for hole, spot := range spotMiddles {
		shift, weights := plane.Point{}, 0.02
		for i, landmark := range p.onPage {
			const near = 20
			weight := 1 / (1 + ((landmark.X-spot.X)*(landmark.X-spot.X)+(landmark.Y-spot.Y)*(landmark.Y-spot.Y))/(near*near))
			shift, weights = plus(shift, plus(p.inPicture[i], p.Map.At(landmark), -1), weight*weight), weights+weight*weight
		}
		across, down := p.Map.Steps(spot)
		p.views[hole] = view{p.picture, plus(p.Map.At(spot), shift, 1/weights), across, down}
	}
	return true
}

// anchored reports whether a spot is near enough to a landmark for its place to be trusted. Between the markers, every spot is.
func (p *page) anchored(hole int) bool {
	for _, landmark := range p.onPage {
		if landmark.Distance(spotMiddles[hole]) < 86 {
			return true
		}
	}
	return false
}
