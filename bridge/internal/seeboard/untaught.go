package seeboard

import (
	"image"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// ReadUntaught reads a picture with no lesson, so the layout's corners must be roughly those of this very picture.
// It teaches itself from the spots that plainly have nothing round on them. Its errors are sentences for players.
func ReadUntaught(layout Layout, photo image.Image) (Reading, error) {
	if err := layout.Check(); err != nil {
		return Reading{}, err
	}
	picture := plane.NewPicture(photo)
	rough, _ := layout.pose()
	if err := layout.checkFits(picture, rough); err != nil {
		return Reading{}, err
	}
	spots := slices.Repeat([]Verdict{Unsure}, len(layout.Spots))
	// Corners that cannot be checked might put the spots on the bare table, where they would all seem empty.
	if len(spots) < leastFitted {
		return layout.unread("This board has too few spots to be read without a lesson. Teach Pegwarden with a picture whose spots are known."), nil
	}
	pose, isFitted := fitLayout(picture, layout, rough, spots)
	if !isFitted {
		return layout.unread("The board's spots cannot be made out where the layout puts them. Teach Pegwarden with a picture whose spots are known."), nil
	}
	patches := layout.cut(picture, pose)
	var plain []plainSpot
	var e examiner
	for i, now := range patches {
		ground := now.Ground()
		if e.look(now, wiped(now), ground, ground).bare > 0.9 {
			plain = append(plain, newPlainSpot(i, now, ground))
		}
	}
	bare := layout.alike(plain)
	for _, p := range bare {
		spots[p.spot] = Empty
	}
	board := Board{Layout: layout, Size: image.Pt(picture.Width, picture.Height), Pose: pose}
	board.addViews(picture, pose, spots)
	board.addLooks(patches, patch.Tone{}, spots)
	reader, err := NewReader(board)
	// On a board of holes or rings, every spot has something round on it.
	if err != nil || 4*len(bare) < len(spots) {
		return layout.unread("Empty spots cannot be told from counters on this board. Teach Pegwarden with a picture whose spots are known."), nil //nolint:nilerr // It means that no spot was plain.
	}
	sights := reader.examine(patches)
	for _, p := range plain {
		if spots[p.spot] != Empty {
			sights[p.spot] = sight{covered: 1}
		}
	}
	reading := Reading{Spots: reader.judge(sights), Alignment: &Alignment{Pose: pose, Match: 1}}
	reading.doubtIfMostlyUnsure()
	return reading, nil
}

// plainSpot has nothing round on it. It is bare, or is under something flat, such as a card or a sleeve.
type plainSpot struct {
	spot           int
	ground, middle patch.Tone
	// contrast is how far the darkest marks in its patch are below the ground.
	contrast float32
}

func newPlainSpot(spot int, p patch.Patch, ground patch.Tone) plainSpot {
	var levels []float32
	var inner []patch.Tone
	for i, distance := range patch.FromMiddle {
		if p.Has(i) {
			if levels = append(levels, p.Tone(i)[0]); distance < 0.8 {
				inner = append(inner, p.Tone(i))
			}
		}
	}
	slices.Sort(levels)
	return plainSpot{spot, ground, medianTone(inner), ground[0] - levels[len(levels)/20]}
}

// alike keeps the plain spots that resemble the others. Their middles may be of several kinds, as a draughts board's are.
func (l Layout) alike(plain []plainSpot) []plainSpot {
	var grounds []patch.Tone
	var contrasts []float32
	for _, p := range plain {
		grounds, contrasts = append(grounds, p.ground), append(contrasts, p.contrast)
	}
	ground, contrast := medianTone(grounds), median(contrasts)
	near := l.neighbours(1.2 * l.pitch())
	// A dark square can be as odd and as flat as a card, but it does not run on to the next spot.
	onBoard := slices.DeleteFunc(slices.Clone(plain), func(p plainSpot) bool {
		return (!isNear(p.ground, ground, 0.6) || p.contrast < contrast/3) && slices.ContainsFunc(plain, func(other plainSpot) bool {
			return slices.Contains(near[p.spot], other.spot) && isNear(p.middle, other.middle, 0.3)
		})
	})
	return slices.DeleteFunc(slices.Clone(onBoard), func(p plainSpot) bool {
		like := 0
		for _, other := range onBoard {
			if other.spot != p.spot && isNear(p.middle, other.middle, 0.4) {
				like++
			}
		}
		return like < min(2, len(onBoard)/4)
	})
}

// isNear allows two tones some difference of brightness, which uneven light gives, but little of hue.
func isNear(a, b patch.Tone, brightness float32) bool {
	d := a.Minus(b)
	return plane.Abs(d[0]) < brightness && plane.Abs(d[1])+plane.Abs(d[2]) < 0.25
}

func medianTone(tones []patch.Tone) (tone patch.Tone) {
	values := make([]float32, len(tones))
	for channel := range tone {
		for i, t := range tones {
			values[i] = t[channel]
		}
		tone[channel] = median(values)
	}
	return tone
}

// wiped paints over a counter's place with the colour just outside it.
func wiped(p patch.Patch) patch.Patch {
	out := slices.Clone(p)
	for channel := range 3 {
		var levels []float32
		for i, distance := range patch.FromMiddle {
			if distance > 1.1 && distance < 1.35 && p.Has(i) {
				levels = append(levels, float32(p[3*i+channel]))
			}
		}
		level := byte(median(levels))
		for i, distance := range patch.FromMiddle {
			if distance < 1.25 && p.Has(i) {
				out[3*i+channel] = level
			}
		}
	}
	return out
}
