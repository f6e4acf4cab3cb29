package seepaper

import "github.com/pegwarden/pegwarden/bridge/internal/plane"

// Page is a page that has been found in one frame of a video. While it lies still, any of its spots can be examined in later frames.
type Page struct{ page *page }

// Locate finds the page. last may be nil. Its errors are sentences for players.
func Locate(picture *plane.Picture, last *Page) (*Page, error) {
	var hint *Alignment
	if last != nil {
		hint = &last.page.Alignment
	}
	markers, err := findPage(picture, hint)
	if err != nil {
		return nil, err
	}
	return pageAt(picture, markers)
}

// Follow finds a page that has hardly moved, and never searches.
func (p *Page) Follow(picture *plane.Picture) (*Page, error) {
	markers := agreeing(withExpected(picture, nil, p.page.Map))
	if len(markers) < leastMarkers {
		return nil, ErrPartlyHidden
	}
	return pageAt(picture, markers)
}

func pageAt(picture *plane.Picture, markers []marker) (*Page, error) {
	found, err := align(picture, markers)
	if err != nil {
		return nil, err
	}
	return &Page{found}, nil
}

// Map takes the millimetres of package paperboard to pixels.
func (p *Page) Map() plane.Map { return p.page.Map }

// Place returns a spot's middle in the picture, and the steps there for a millimetre across and down the page.
func (p *Page) Place(hole int) (middle, across, down plane.Point) {
	v := &p.page.views[hole]
	return v.middle, v.across, v.down
}

// Sight is what one frame shows on a spot, before any counter is given a side.
type Sight struct {
	Empty bool
	// Doubt is why there is neither surely nothing nor surely a counter.
	Doubt Doubt
	// Hidden says that something of a Colour hides the flower, whether or not it is shaped like a counter.
	Hidden bool
	// Partly says that much of the flower shows too, so that the Colour may be the flower's own.
	Partly bool
	Colour Colour
	// The edge of a shadow may leave the true tone anywhere between these.
	Darkest, Lightest float64
}

// Sight examines one spot in a later frame. It takes no account of what covers the spots beside it.
func (p *Page) Sight(picture *plane.Picture, hole int) Sight {
	p.page.picture, p.page.views[hole].picture = picture, picture
	spot := p.page.examineSpot(hole)
	sight := Sight{Empty: spot.Verdict == Empty, Doubt: spot.Doubt}
	if spot.Doubt == Unclear && spot.counter == nil {
		v := &p.page.views[hole]
		around, f := surroundings{v, p.page.white}, v.flowerAt(plane.Point{})
		hider, isOdd := around.oddHue()
		if !isOdd && v.hasStrayFlower(p.page.usualFlower) {
			// The spot is out of place, so its colour is only that of the paper.
			return sight
		}
		if shown, _ := f.shown(); !isOdd || shown < petals-1 {
			hider = f.hider()
		}
		spot.counter, _ = around.findCounter(hider)
		sight.Partly = true
	}
	if s := spot.counter; s != nil {
		sight.Hidden, sight.Colour, sight.Darkest, sight.Lightest = true, s.Colour, s.darkest, s.lightest
	}
	return sight
}
