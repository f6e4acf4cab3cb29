package seeboard

import (
	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// Sight is what one frame of a video shows on a spot, before any counter is given a side.
type Sight struct {
	// Bare, Taken and Covered add up to 1.
	Bare, Taken, Covered float64
	// Marks is how much can be seen of the spot's hole or other marking, from 0 to 1. A counter hides it, and a shadow does not.
	Marks float32
	// Tone is that of the counter's top, in the light of the first lesson. It can be compared with one on any other spot, and with a Ground.
	Tone [3]float32
	// The edge of a shadow may leave the true brightness anywhere between these.
	Darkest, Lightest float32
	// Shadow is how much darker a shadow is that comes to the spot from elsewhere, and may fall on the counter's top.
	Shadow float32
	// Astray says that the counter is nearly half way to the next spot, and Outside that the spot is out of the picture.
	Astray, Outside bool
}

// NoMarks is the Marks of a spot that is plain when it is bare.
const NoMarks = -1

// Follow finds a board that has hardly moved, and never searches.
func (r *Reader) Follow(picture *plane.Picture, last Alignment) (Alignment, bool) {
	return r.aligner.follow(picture, last)
}

// Ground is the tone of the bare board round a spot.
func (r *Reader) Ground(spot int) [3]float32 { return r.bare[spot].taught }

// Exposure is how the light on a board that lies at a pose differs from the first lesson's.
func (r *Reader) Exposure(picture *plane.Picture, pose plane.Map) [3]float32 {
	rims := make([]patch.Patch, len(r.bare))
	for i := range rims {
		rims[i] = patch.CutOnly(rim, picture, r.board.Layout.round(i).Then(pose))
	}
	return usualChange(r.changes(rims))
}

// Watcher is a Reader for the frames of one video, from which it learns how tall the pegs are.
type Watcher struct {
	*Reader
	heights pegHeights
}

// NewWatcher is NewReader for a video.
func NewWatcher(b Board) (*Watcher, error) {
	r, err := NewReader(b)
	return &Watcher{r, pegHeights{}}, err
}

// Sight examines one spot of a board that lies at a pose.
func (w *Watcher) Sight(picture *plane.Picture, pose plane.Map, exposure [3]float32, spot int) Sight {
	r := w.Reader
	round := r.board.Layout.round(spot).Then(pose)
	bare, now := &r.bare[spot], patch.Cut(picture, round)
	s := r.examiner.look(now, bare.patch, bare.taught.Plus(exposure), bare.ground)
	tone := s.tone.Plus(bare.taught)
	seen := Sight{
		Bare: s.bare, Taken: s.taken, Covered: s.covered, Marks: shownMarks(now, bare.patch), Tone: tone, Darkest: tone[0], Lightest: tone[0],
		Astray: s.astray*r.board.Layout.Radius > 0.42*r.aligner.pitch, Outside: s.isOutside,
	}
	if s.bare > 0.9 && (seen.Marks == NoMarks || seen.Marks > 0.5) || s.isOutside {
		return seen
	}
	const leastLights = 12
	var lean lean
	lean.way, lean.slant = pose.Lean(r.board.Layout.spot(spot))
	if lights := lightsRound(now, bare.patch, lean); len(lights) >= leastLights {
		tops, height := w.heights.findTop(picture, round, lean, bare.ground.Plus(medianTone(lights)))
		if seen.measureTop(tops, lights, bare.taught.Minus(bare.ground)); s.taken > 0.9 {
			w.heights[spot] = height
		}
		seen.Shadow = r.shadowBeside(picture, pose, spot, lean)
	}
	return seen
}

// shownMarks is the share of the edges within a counter's place on the bare board, such as its hole's, that can still be seen. It is NoMarks if there are none.
func shownMarks(now, bare patch.Patch) float32 {
	const leastEdge, leastTotal = 0.15, 3
	var shown, total float32
	for i, distance := range patch.FromMiddle {
		for _, step := range [2]int{1, patch.Side} {
			if distance > 0.8 || !now.Has(i-step) || !now.Has(i+step) || !bare.Has(i-step) || !bare.Has(i+step) {
				continue
			}
			if edge := bare.Tone(i + step)[0] - bare.Tone(i - step)[0]; plane.Abs(edge) > leastEdge {
				shown, total = shown+plane.Abs(edge)*min(max((now.Tone(i + step)[0]-now.Tone(i - step)[0])/edge, -1), 1), total+plane.Abs(edge)
			}
		}
	}
	if total < leastTotal {
		return NoMarks
	}
	return max(shown/total, 0)
}
