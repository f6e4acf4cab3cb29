package seeboard

import (
	_ "embed"
	"math"
	"slices"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/neural"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

//go:embed weights/spot.bin
var weights []byte

var network = sync.OnceValue(func() neural.Network {
	parsed, err := neural.Parse(weights)
	if err != nil {
		panic(err)
	}
	return parsed
})

// sight is what the network makes of one spot.
type sight struct {
	// bare, taken and covered add up to 1.
	bare, taken, covered float64
	// tone is the counter's, measured from the ground, as if it were in the light of the lesson.
	tone patch.Tone
	// astray is how far the counter is from the spot, in radii.
	astray float64
	// isInGlare says that the dark parts of the board round a counter are washed out. A dark counter may then look light.
	isInGlare, isOutside bool
}

// examiner holds the network's buffers.
type examiner struct {
	workspace neural.Workspace
	input     [patch.Pixels * patch.Channels]float32
}

// look compares a spot with its bare self. Unless the answer is plain, it looks again in mirrors, and takes the mean.
func (e *examiner) look(now, bare patch.Patch, nowGround, bareGround patch.Tone) (s sight) {
	if isOutside(now) {
		return sight{covered: 1, isOutside: true}
	}
	var sums [6]float64
	var astray float64
	for i, way := range []int{0, 7, 1, 6} {
		patch.Input(&e.input, now.Turned(way), bare.Turned(way), nowGround, bareGround)
		result := e.workspace.Run(network(), e.input[:], patch.Side)
		for j := range sums {
			sums[j] += float64(result[j])
		}
		looks := float64(i + 1)
		astray += math.Hypot(float64(result[6]), float64(result[7]))
		a, b, c := math.Exp(sums[0]/looks), math.Exp(sums[1]/looks), math.Exp(sums[2]/looks)
		s = sight{
			bare: a / (a + b + c), taken: b / (a + b + c), covered: c / (a + b + c), astray: astray / looks,
			tone: patch.Tone{float32(sums[3] / looks), float32(sums[4] / looks), float32(sums[5] / looks)},
		}
		if max(s.bare, s.taken, s.covered) > 0.99 {
			break
		}
	}
	s.isInGlare = s.taken > 0.5 && darkest(now, nowGround)-darkest(bare, bareGround) > 0.7
	return s
}

// darkest is the brightness of the darker pixels just outside a counter, measured from the ground.
func darkest(p patch.Patch, ground patch.Tone) float32 {
	levels := make([]float32, 0, len(rim))
	for _, pixel := range rim {
		if p.Has(pixel) {
			levels = append(levels, p.Tone(pixel)[0]-ground[0])
		}
	}
	if len(levels) == 0 {
		return 0
	}
	slices.Sort(levels)
	return levels[len(levels)/5]
}

func (r *Reader) examine(patches []patch.Patch) []sight {
	exposure, _ := r.exposure(patches)
	sights := make([]sight, len(patches))
	for i, now := range patches {
		bare := &r.bare[i]
		sights[i] = r.examiner.look(now, bare.patch, bare.taught.Plus(exposure), bare.ground)
	}
	return sights
}
