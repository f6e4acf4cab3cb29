package paperboard

import (
	"fmt"
	"math"
	"math/bits"
	"testing"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Pages that people have printed cannot be changed, so this test's expectation must not be either.
func TestTheFirstVersionOfThePageStaysAsItWasPrinted(t *testing.T) {
	got := fmt.Sprintf("%x %v %v %v", Codes[0], spotPlaces, []float64{SpotRadius, Petals, PetalStart, PetalEnd, PetalHalfWidth, MarkerCells}, Tray)
	for marker := range Markers {
		got += fmt.Sprint(Marker(marker))
	}
	const want = "[10e7 b1e 1d19 16dd 383f 29f3] [{26 0} {50.5 -15} {50.5 15} {76 -20} {76 0} {76 20}] [11 6 2.4 10.4 1.8 6] {-63 102 126 48}" +
		"{-93 -97 24 24}{69 -97 24 24}{-93 73 24 24}{69 73 24 24}{-93 133 24 24}{69 133 24 24}"
	if got != want {
		t.Errorf("the page has changed to %s", got)
	}
	if kormir := Spot(pegs.HolesPerDomain); math.Hypot(kormir.X-22.517, kormir.Y+13) > 0.001 {
		t.Errorf("Kormir's first spot is at %v", kormir)
	}
}

func TestNoCodeLooksLikeAnotherHoweverItIsTurnedOrMirrored(t *testing.T) {
	var views []Code
	for _, version := range Codes {
		for _, code := range version {
			for range 4 {
				views, code = append(views, code, code.Mirrored()), code.Turned()
			}
		}
	}
	for i, one := range views {
		least := 4
		if i < 8*Markers {
			least = 6
		}
		for _, other := range views[:i] {
			if differences := bits.OnesCount16(uint16(one ^ other)); differences < least {
				t.Errorf("%04x and %04x differ in %d cells", one, other, differences)
			}
		}
	}
}

func TestThereIsWhitePaperRoundEverySpot(t *testing.T) {
	for hole := range pegs.HoleCount {
		spot := Spot(hole)
		if out := math.Hypot(spot.X, spot.Y); out+SpotRadius+2 > RimInner || out-SpotRadius-2 < HubRadius {
			t.Errorf("%s is too near the rim or the hub", pegs.HoleTitle(hole))
		}
		for other := range hole {
			if gap := math.Hypot(spot.X-Spot(other).X, spot.Y-Spot(other).Y) - 2*SpotRadius; gap < 3.99 {
				t.Errorf("%s is %.1f mm from %s", pegs.HoleTitle(hole), gap, pegs.HoleTitle(other))
			}
		}
	}
}
