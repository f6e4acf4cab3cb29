package eyeoftheworld

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	rules "github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

func TestRegionsAreDrawnApartOnAMapOfBoundedSizeInAnyUnits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 16))
	for range 200 {
		var regions []rules.Region
		taken, middle, largest := map[[2]float64]bool{}, []float64{0, 1, 900}[random.IntN(3)], random.IntN(320)
		for count := 2 + random.IntN(12); len(regions) < count; {
			size := math.Pow10(2 - min(largest+random.IntN(2)*random.IntN(320), 323))
			if at := [2]float64{middle + size*random.Float64(), size * random.Float64()}; !taken[at] {
				regions, taken[at] = append(regions, rules.Region{ID: fmt.Sprint(len(regions)), At: at}), true
			}
		}
		a := drawAtlas(regions)
		if !(a.size.length() < 10*widest*spacing) || !(a.corner.length() < 10*widest*widest*spacing) {
			t.Fatalf("%v gives the box %s", taken, a.viewBox())
		}
		for i, r := range regions {
			for _, other := range regions[:i] {
				if a.middles[r.ID].minus(a.middles[other.ID]).length() < spacing {
					t.Fatalf("of %v, two are drawn on top of each other", taken)
				}
			}
		}
	}
}
