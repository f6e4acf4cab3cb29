package seeboard

import (
	"image"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// NewEmptyBoard learns a board from a picture of it empty, in which the layout is exact, as it is when every spot was pointed out there.
// Its errors are sentences for players.
func NewEmptyBoard(layout Layout, photo image.Image) (Board, error) {
	if err := layout.Check(); err != nil {
		return Board{}, err
	}
	picture := plane.NewPicture(photo)
	pose, _ := layout.pose()
	if err := layout.checkFits(picture, pose); err != nil {
		return Board{}, err
	}
	board := Board{Layout: layout, Size: image.Pt(picture.Width, picture.Height), Pose: pose}
	spots := slices.Repeat([]Verdict{Empty}, len(layout.Spots))
	board.addViews(picture, pose, spots)
	board.addLooks(layout.cut(picture, pose), patch.Tone{}, spots)
	_, err := NewReader(board)
	return board, err
}

// OddSpots lists the spots that were learned as bare, but look taken or covered beside most of the others of their group. groups has a number for each spot.
func (b Board) OddSpots(groups []int) (odd []int) {
	var e examiner
	for i, look := range b.Looks {
		others, unlike := 0, 0
		for j, other := range b.Looks {
			if j == i || groups[i] != groups[j] {
				continue
			}
			// The network alone would also object to a picture that is painted round one hole.
			ground := other.Patch.Ground()
			if others++; unlikeness(look.Patch, other.Patch) > leastGap && e.look(look.Patch, other.Patch, ground, ground).bare < 0.5 {
				unlike++
			}
		}
		if 2*unlike > others {
			odd = append(odd, i)
		}
	}
	return odd
}

// unlikeness is the mean difference between two patches, over a counter's place.
func unlikeness(a, b patch.Patch) float32 {
	sum, count := float32(0), float32(1)
	for i, distance := range patch.FromMiddle {
		if distance < 0.9 && a.Has(i) && b.Has(i) {
			d := a.Tone(i).Minus(b.Tone(i))
			sum, count = sum+plane.Abs(d[0])+plane.Abs(d[1])+plane.Abs(d[2]), count+1
		}
	}
	return sum / count
}
