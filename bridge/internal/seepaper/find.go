package seepaper

import (
	"math/bits"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/internal/paperboard"
)

const (
	leastMarkers = 3
	// markerSlack is how far, in millimetres, curled paper may put a marker from where the others say that it is.
	markerSlack = 4
	// A picture is searched shrunk to about firstPixels, and then at twice the size each time, up to mostPixels.
	firstPixels, mostPixels = 250_000, 4_200_000
	// mostSightings bounds the work of choosing among the markers of several pages.
	mostSightings = 12
)

// findPage returns three or more markers of one page.
func findPage(picture *plane.Picture, last *Alignment) ([]marker, error) {
	if last != nil {
		if markers := agreeing(withExpected(picture, nil, last.Map)); len(markers) >= leastMarkers {
			return markers, nil
		}
	}
	step := 1
	for picture.Width*picture.Height > firstPixels*step*step {
		step *= 2
	}
	var seen []marker
	for ; step >= 1 && picture.Width*picture.Height <= mostPixels*step*step; step /= 2 {
		small := shrink(picture, step)
		// The second share parts a marker from a shadow that it runs into.
		for _, share := range []float32{0.8, 0.55} {
			seen = withFound(picture, seen, small.darkQuads(share))
			if page, err := choosePage(picture, seen); page != nil || err != nil {
				return page, err
			}
		}
	}
	if len(agreeing(seen)) == leastMarkers-1 {
		return nil, ErrPartlyHidden
	}
	return nil, ErrNoPage
}

// withFound adds the quads that are markers not yet seen.
func withFound(picture *plane.Picture, seen []marker, quads []quad) []marker {
	for _, q := range quads {
		if len(seen) >= mostSightings || slices.ContainsFunc(seen, q.isAt) {
			continue
		}
		if m, found := readMarker(picture, q); found {
			seen = append(seen, m)
		}
	}
	return seen
}

func (q quad) isAt(m marker) bool {
	return between(q[0], q[2], 0.5).Distance(between(m.corners[0], m.corners[2], 0.5)) < q[0].Distance(q[2])/4
}

// withExpected adds the missing markers that are where a map of the page says.
func withExpected(picture *plane.Picture, markers []marker, through plane.Map) []marker {
	for number := range paperboard.Markers {
		if slices.ContainsFunc(markers, func(m marker) bool { return m.number == number }) {
			continue
		}
		q := cornersOnPage(number)
		for i := range q {
			q[i] = through.At(q[i])
		}
		if m, found := readMarker(picture, q); found && m.number == number && m.edition == (edition{version: paperboard.Version}) {
			markers = append(markers, m)
		}
	}
	return markers
}

// choosePage returns neither markers nor an error if a closer search might find the page.
func choosePage(picture *plane.Picture, seen []marker) ([]marker, error) {
	// A newer page may have its markers anywhere, so they are only counted.
	newer := slices.DeleteFunc(slices.Clone(seen), func(m marker) bool { return m.version <= paperboard.Version })
	page := agreeing(seen)
	switch {
	case len(page) < leastMarkers && len(newer) >= leastMarkers:
		return nil, ErrNewerPage
	case len(page) < 2:
		return nil, nil
	case page[0].mirrored:
		return nil, ErrMirrored
	}
	if others := slices.DeleteFunc(slices.Clone(seen), func(m marker) bool { return slices.Contains(page, m) }); len(agreeing(others)) >= leastMarkers {
		return nil, ErrTwoPages
	}
	for range 2 {
		through, _ := plane.Fit(cornerPairs(page))
		page = agreeing(withExpected(picture, page, through))
	}
	if len(page) < leastMarkers {
		return nil, nil
	}
	return page, nil
}

func cornersOnPage(number int) (q quad) {
	for i, corner := range paperboard.Marker(number).Corners() {
		q[i] = plane.Point(corner)
	}
	return q
}

func cornerPairs(markers []marker) (onPage, inPicture []plane.Point) {
	for _, m := range markers {
		corners := cornersOnPage(m.number)
		onPage, inPicture = append(onPage, corners[:]...), append(inPicture, m.corners[:]...)
	}
	return onPage, inPicture
}

// agreeing returns the most markers that could be on one page of today's version.
func agreeing(seen []marker) []marker {
	seen = slices.DeleteFunc(slices.Clone(seen), func(m marker) bool { return m.version != paperboard.Version })
	for count := min(len(seen), paperboard.Markers); count > 0; count-- {
		for choice := range uint(1) << len(seen) {
			if bits.OnesCount(choice) != count {
				continue
			}
			var chosen []marker
			for i, m := range seen {
				if choice>>i&1 == 1 {
					chosen = append(chosen, m)
				}
			}
			if agree(chosen) {
				return chosen
			}
		}
	}
	return nil
}

func agree(markers []marker) bool {
	for i, m := range markers {
		if slices.ContainsFunc(markers[:i], func(other marker) bool { return other.number == m.number || other.edition != m.edition }) {
			return false
		}
	}
	onPage, inPicture := cornerPairs(markers)
	back, fits := plane.Fit(inPicture, onPage)
	for i, p := range inPicture {
		fits = fits && back.At(p).Distance(onPage[i]) < markerSlack
	}
	return fits
}
