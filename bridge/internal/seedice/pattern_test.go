package seedice

import (
	"math"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// pipsAt takes places on a grid of three by three, numbered as on a telephone, and turns and slants them.
func pipsAt(keys string, turn, slant float64) (pips []cascade.Point) {
	sin, cos := math.Sincos(turn)
	for _, key := range keys {
		u, v := float64((key-'1')%3-1)/4, float64((key-'1')/3-1)/4
		pips = append(pips, cascade.Point{X: u*cos - v*sin, Y: (u*sin + v*cos) * math.Cos(slant)})
	}
	return pips
}

func TestOnlyAFacesOwnPipsMakeItsPatternAtAnyTurnOrSlant(t *testing.T) {
	layouts := map[string]int{
		"5": 1, "19": 2, "28": 2, "159": 3, "1379": 4, "13579": 5, "134679": 6,
		// A pip is lost, or a glint is taken for one.
		"1": 0, "15": 0, "137": 0, "1359": 0, "1346": 0, "13467": 0, "135679": 0, "1345679": 0,
	}
	for keys, want := range layouts {
		for turn := 0.0; turn < 3; turn += 0.2 {
			for _, slant := range []float64{0, 0.3, 0.6} {
				for face := 1; face <= 6; face++ {
					if isPattern(face, pipsAt(keys, turn, slant)) != (face == want) {
						t.Errorf("pips %s turned by %.1f and slanted by %.1f: wrong about face %d", keys, turn, slant, face)
					}
				}
			}
		}
	}
}
