package main

import (
	"bufio"
	"image"
	"image/color"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// unknownOffset tells teach.py that nobody has marked where a counter is.
const unknownOffset = 99

// shot is a real photograph in which the reader has found the board.
type shot struct {
	layout seeboard.Layout
	// pictures has it as it is and shrunk, and poses has where the board is in each.
	pictures [2]*plane.Picture
	poses    [2]plane.Map
	// spots has Unsure where the label is in doubt.
	spots  []seeboard.Verdict
	ground patch.Tone
	tones  map[seeboard.Verdict]patch.Tone
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func readShots(r random, folder string) (shots []shot) {
	layout := must(seeboard.ParseLayout(must(os.ReadFile(filepath.Join(folder, "layout.json")))))
	board, fields := seeboard.Board{Layout: layout}, strings.Fields(string(must(os.ReadFile(filepath.Join(folder, "labels.tsv")))))
	for i := range len(fields) / 2 {
		photo, spots := must(picture.Decode(must(os.ReadFile(filepath.Join(folder, fields[2*i]))))), []seeboard.Verdict(fields[2*i+1])
		if i < 2 {
			board = must(board.Learn(photo, spots))
		}
		reading := must(seeboard.NewReader(board)).Read(photo, nil)
		if reading.Alignment == nil || reading.Alignment.Quarters != 0 {
			continue
		}
		// Some labels are wrong, and those are the ones that the reader is surest are.
		for j, spot := range reading.Spots {
			if spot.Guess != spots[j] && spot.Confidence > 0.97 {
				spots[j] = seeboard.Unsure
			}
		}
		shots = append(shots, newShot(r, photo, layout, reading.Alignment.Pose, spots))
	}
	return shots
}

func newShot(r random, photo image.Image, layout seeboard.Layout, pose plane.Map, spots []seeboard.Verdict) shot {
	whole, scale := plane.NewPicture(photo), r.between(6, 11)/layout.Radius/pose.Scale(plane.Point{X: 0.5, Y: 0.5})
	small := image.NewRGBA(image.Rect(0, 0, int(float64(whole.Width)*scale), int(float64(whole.Height)*scale)))
	for i, c := range whole.Flatten(plane.Similarity(0, 1/scale, plane.Point{}), small.Rect.Dx(), small.Rect.Dy(), 2).Colours {
		small.SetRGBA(i%small.Rect.Dx(), i/small.Rect.Dx(), color.RGBA{level(float64(c[0])), level(float64(c[1])), level(float64(c[2])), 255})
	}
	s := shot{
		layout: layout, spots: spots, tones: map[seeboard.Verdict]patch.Tone{},
		pictures: [2]*plane.Picture{whole, plane.NewPicture(compressed(r, small))}, poses: [2]plane.Map{pose, pose.Then(plane.Similarity(0, scale, plane.Point{}))},
	}
	var grounds []patch.Tone
	tones := map[seeboard.Verdict][]patch.Tone{}
	for i, verdict := range spots {
		cut := s.cut(0, i, plane.Identity)
		grounds = append(grounds, cut.Ground())
		tones[verdict] = append(tones[verdict], cut.Tone(patch.Pixels/2+patch.Side/2).Minus(grounds[i]))
	}
	s.ground = middling(grounds)
	for verdict, list := range tones {
		s.tones[verdict] = middling(list)
	}
	return s
}

func middling(tones []patch.Tone) patch.Tone {
	slices.SortFunc(tones, func(a, b patch.Tone) int { return slices.Compare(a[:], b[:]) })
	return tones[len(tones)/2]
}

func (s *shot) cut(size, spot int, jitter plane.Map) patch.Patch {
	at := plane.Point{X: s.layout.Spots[spot][0], Y: s.layout.Spots[spot][1]}
	return patch.Cut(s.pictures[size], jitter.Then(plane.Similarity(0, s.layout.Radius, at)).Then(s.poses[size]))
}

// cutPhotographs pairs spots with bare ones from the same folder.
func cutPhotographs(out *bufio.Writer, r random, folder string, count int) {
	shots := readShots(r, folder)
	// On a draughts board, the spots that are ever used are all of one colour.
	isUsed := make([]bool, len(shots[0].spots))
	for i := range isUsed {
		isUsed[i] = slices.ContainsFunc(shots, func(s shot) bool { return s.spots[i] == seeboard.Light || s.spots[i] == seeboard.Dark })
	}
	for count > 0 {
		now, then, spot := &shots[r.IntN(len(shots))], &shots[r.IntN(len(shots))], r.IntN(len(isUsed))
		lender := spot
		if isUsed[spot] && r.chance(0.7) {
			lender = r.IntN(len(isUsed))
		}
		if now.spots[spot] == seeboard.Unsure || then.spots[lender] != seeboard.Empty || isUsed[lender] != isUsed[spot] || !isUsed[spot] && r.chance(0.88) {
			continue
		}
		size, jitter := r.IntN(3)/2, plane.Similarity(r.about(0.04), math.Exp(r.about(0.1)), plane.Point{X: r.about(0.12), Y: r.about(0.12)})
		reference := then.cut(size, lender, jitter)
		ground, tint := reference.Ground(), patch.Tone{float32(r.about(0.12)), float32(r.about(0.03)), float32(r.about(0.04))}
		l := label{Kind: bare}
		if now.spots[spot] != seeboard.Empty {
			l = label{taken, now.tones[now.spots[spot]], unknownOffset, unknownOffset}
		}
		jitter = jitter.Then(plane.Similarity(0, 1, plane.Point{X: r.about(0.06), Y: r.about(0.06)}))
		write(out, l, now.cut(size, spot, jitter), reference, ground.Plus(now.ground).Minus(then.ground).Plus(tint), ground)
		count--
	}
}
