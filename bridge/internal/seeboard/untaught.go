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
	pose, isFitted := fitLayout(picture, layout, rough, spots)
	if !isFitted {
		return layout.unread("The board's spots cannot be made out where the layout puts them. Teach Pegwarden with a picture whose spots are known."), nil
	}
	patches, plain := layout.cut(picture, pose), 0
	var e examiner
	for i, now := range patches {
		ground := now.Ground()
		if e.look(now, wiped(now), ground, ground).bare > 0.9 {
			spots[i], plain = Empty, plain+1
		}
	}
	board := Board{Layout: layout, Size: image.Pt(picture.Width, picture.Height), Pose: pose}
	board.addViews(picture, pose, spots)
	board.addLooks(patches, patch.Tone{}, spots)
	reader, err := NewReader(board)
	// On a board of holes or rings, every spot has something round on it.
	if err != nil || 4*plain < len(spots) {
		return layout.unread("Empty spots cannot be told from counters on this board. Teach Pegwarden with a picture whose spots are known."), nil //nolint:nilerr // It means that no spot was plain.
	}
	return Reading{Spots: reader.judge(reader.examine(patches)), Alignment: &Alignment{Pose: pose, Match: 1}}, nil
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
