package seeboard

import (
	"maps"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// The network's tone for a tall peg is that of its side, which depends on where the lamp is. Its top is lit just as the board is, so that is measured instead.

// tallest is the height of the tallest peg whose top is found, in radii.
const tallest = 2.1

// lean is the way that a peg's top seems to be from its spot, and how far for each radius of its height.
type lean struct {
	way   plane.Point
	slant float64
}

// hides reports whether the peg could be in front of a point, which is in radii from its spot.
func (l lean) hides(at plane.Point) bool {
	along := min(max(at.X*l.way.X+at.Y*l.way.Y, 0), tallest*l.slant)
	return at.Distance(plane.Point{X: along * l.way.X, Y: along * l.way.Y}) < 1.3
}

// strip is the picture along the way that a peg leans, in steps of a fifth of a radius. The spot is at stripBack and stripAside.
type strip struct {
	tones []patch.Tone
	width int
}

const stripRadius, stripBack, stripAside = 5, 10, 10

func cutStrip(picture *plane.Picture, round plane.Map, way plane.Point, length int) strip {
	width, height := 2*stripBack+length+1, 2*stripAside+1
	toRadii := plane.Similarity(0, 1.0/stripRadius, plane.Point{X: -(stripBack + 0.5) / stripRadius, Y: -(stripAside + 0.5) / stripRadius})
	through := toRadii.Then(plane.Similarity(math.Atan2(way.Y, way.X), 1, plane.Point{})).Then(round)
	flat, s := picture.Flatten(through, width, height, 1), strip{make([]patch.Tone, width*height), width}
	for i, colour := range flat.Colours {
		level := func(channel int) byte { return byte(min(max(colour[channel]+0.5, 1), 255)) }
		s.tones[i] = patch.Patch{level(0), level(1), level(2)}.Tone(0)
	}
	return s
}

func (s strip) at(along, aside int) patch.Tone {
	return s.tones[(aside+stripAside)*s.width+along+stripBack]
}

// disc returns the tones within some steps of a point.
func (s strip) disc(along, aside, radius int) []patch.Tone {
	tones := make([]patch.Tone, 0, 4*radius*radius+1)
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y <= radius*radius {
				tones = append(tones, s.at(along+x, aside+y))
			}
		}
	}
	return tones
}

// rimSteps go round a top: just inside its rim, and just outside.
var rimSteps = func() (steps [16][4]int) {
	for i := range steps {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(steps)))
		step := func(part, radii float64) int { return int(math.Round(part * radii * stripRadius)) }
		steps[i] = [4]int{step(cos, 0.68), step(sin, 0.68), step(cos, 1.3), step(sin, 1.3)}
	}
	return steps
}()

func hueApart(a, b patch.Tone) float32 { return plane.Abs(a[1]-b[1]) + plane.Abs(a[2]-b[2]) }

func toneGap(a, b patch.Tone) float32 { return plane.Abs(a[0]-b[0]) + hueApart(a, b) }

// topness is how much a place is like a peg's top, which is of one tone within its rim and of another all round.
func (s strip) topness(along, aside int, foot, ground patch.Tone) (score float32) {
	const plainStep = 0.3
	middle := s.at(along, aside)
	var edges [len(rimSteps)]float32
	for i, step := range rimSteps {
		inside, outside := s.at(along+step[0], aside+step[1]), s.at(along+step[2], aside+step[3])
		edges[i] = min(toneGap(inside, outside), plainStep)
		score += edges[i] - min(toneGap(inside, middle), plainStep)
	}
	// A stripe of the board or the table has edges too, but not to the left and the right as well as beyond.
	const left, right = len(edges) / 4, 3 * len(edges) / 4
	score += 5 * min(edges[left], edges[right], edges[0])
	// A peg's foot and its shadow are round too, but darker. Whatever else is bright nearby has the board's hue, or is far from the peg's.
	brighter := min(max(middle[0]-foot[0], -0.5), 0.5, 4*hueApart(middle, ground)-0.3)
	return score + 2*brighter - 6*max(hueApart(middle, foot)-0.25, 0)
}

// A camera that is close above the board also sees pegs lean outwards, which the board's shape does not show. So tops are looked for so many steps further each way.
const leanPlay = 3

// likeliestTop searches between two distances along the strip.
func (s strip) likeliestTop(from, to int, ground patch.Tone) (along, aside int) {
	foot, best := medianTone(s.disc(0, 0, 2)), float32(math.Inf(-1))
	for y := -leanPlay; y <= leanPlay; y++ {
		for x := from; x <= to; x++ {
			if score := s.topness(x, y, foot, ground); score > best {
				best, along, aside = score, x, y
			}
		}
	}
	return along, aside
}

// pegHeights has the height, in radii, that the last peg on each spot seemed to have. A board's pegs are all alike, so the others correct one that misleads.
type pegHeights map[int]float64

func (h pegHeights) usual() (height float64, isKnown bool) {
	const leastPegs = 3
	return median(slices.Collect(maps.Values(h))), len(h) >= leastPegs
}

// findTop returns the tones on the top of a spot's peg. round takes that spot's radii to the picture. height is what this peg alone suggests.
func (h pegHeights) findTop(picture *plane.Picture, round plane.Map, lean lean, ground patch.Tone) (tones []patch.Tone, height float64) {
	steps := lean.slant * stripRadius
	length := int(tallest * steps)
	s := cutStrip(picture, round, lean.way, length)
	along, aside := s.likeliestTop(-leanPlay, length+leanPlay, ground)
	height = min(max(float64(along)/max(steps, 1), 0), tallest)
	if usual, isKnown := h.usual(); isKnown && math.Abs(float64(along)-usual*steps) > leanPlay {
		along, aside = s.likeliestTop(int(usual*steps)-leanPlay+1, int(usual*steps)+leanPlay, ground)
	}
	// If the peg is narrower than its layout says, some of these are the board.
	tones = s.disc(along, aside, 3)
	usual := medianTone(tones)
	if own := slices.DeleteFunc(slices.Clone(tones), func(t patch.Tone) bool { return hueApart(t, ground) < hueApart(t, usual) }); 2*len(own) > len(tones) {
		tones = own
	}
	return tones, height
}

// lightsRound returns how the light round a spot's peg differs from that on the bare board, pixel by pixel.
func lightsRound(now, bare patch.Patch, lean lean) (changes []patch.Tone) {
	const middle = (patch.Side - 1) / 2.0
	for i := 0; i < patch.Pixels; i += 2 {
		at := plane.Point{X: (float64(i%patch.Side) - middle) / patch.Radius, Y: (float64(i/patch.Side) - middle) / patch.Radius}
		if patch.FromMiddle[i] < 2 && now.Has(i) && bare.Has(i) && !lean.hides(at) {
			changes = append(changes, now.Tone(i).Minus(bare.Tone(i)))
		}
	}
	return changes
}

// percentiles ranks some tones by their brightness.
func percentiles(tones []patch.Tone) func(n int) float32 {
	levels := make([]float32, len(tones))
	for i, tone := range tones {
		levels[i] = tone[0]
	}
	slices.Sort(levels)
	return func(n int) float32 { return levels[len(levels)*n/100] }
}

// measureTop takes the light out of a top's tone, and adds that of the lesson.
func (s *Sight) measureTop(tops, lights []patch.Tone, lesson patch.Tone) {
	const leastEdge = 0.18
	top, light := percentiles(tops), percentiles(lights)
	s.Tone = medianTone(tops).Minus(medianTone(lights)).Plus(lesson)
	if edge := top(85) - top(15); edge > leastEdge && light(88)-light(10) > 0.6*edge {
		// The edge of a shadow crosses both the top and the board, so their lit parts can be compared.
		s.Tone[0] = top(85) - light(88) + lesson[0]
		s.Darkest, s.Lightest = s.Tone[0]-leastEdge/3, s.Tone[0]+leastEdge/2
		return
	}
	// The peg's own shadow darkens some of the board round it, so the light is judged by the brighter part.
	s.Tone[0] = top(50) - light(65) + lesson[0]
	s.Darkest, s.Lightest = top(30)-light(85)+lesson[0], top(70)-light(42)+lesson[0]
}
