package seepaper

import (
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/pegwarden/pegwarden/internal/paperboard"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/boardrenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

var (
	firstSeed = flag.Uint64("first-seed", 300_000, "the first seed of the benchmarks; those below 300,000 are for tuning and tests")
	keep      = flag.String("keep", "", "a folder in which BenchmarkRenders saves each picture that it does not read perfectly")
)

// tally counts how some pictures were read.
type tally struct {
	pictures, found, wrong int
	// A spot is hidden if a hand or sleeve is over its middle, and clear if none is over it or any spot beside it.
	clear, clearUnsure, beside, besideUnsure, hidden, hiddenSure int
}

// add returns a line for each fault.
func (t *tally) add(scene *boardrenders.Scene, spots string, picture image.Image) (faults []string) {
	t.pictures++
	reading, err := Read(picture, Hints{})
	if err != nil {
		return []string{err.Error()}
	}
	t.found++
	for hole, spot := range reading.Spots {
		unsure := 0
		if spot.Verdict == Unsure {
			unsure = 1
		} else if byte(spot.Verdict) != spots[hole] {
			t.wrong++
			faults = append(faults, fmt.Sprintf("WRONG: %s is %c, and was read as %c", pegs.HoleTitle(hole), spots[hole], spot.Verdict))
		}
		switch {
		case scene.Hides(paperboard.Spot(hole)):
			t.hidden, t.hiddenSure = t.hidden+1, t.hiddenSure+1-unsure
		case handIsNear(scene, hole):
			t.beside, t.besideUnsure = t.beside+1, t.besideUnsure+unsure
		default:
			if t.clear, t.clearUnsure = t.clear+1, t.clearUnsure+unsure; unsure == 1 {
				faults = append(faults, fmt.Sprintf("%s is %c: %s", pegs.HoleTitle(hole), spots[hole], spot.Doubt))
			}
		}
	}
	return faults
}

// handIsNear looks as far as the middle of the next spots, and a little beyond.
func handIsNear(scene *boardrenders.Scene, hole int) bool {
	for _, direction := range flowerDirections {
		for _, distance := range []float64{15, 32} {
			if scene.Hides(paperboard.Point(plus(spotMiddles[hole], direction, distance))) {
				return true
			}
		}
	}
	return false
}

func withHand(scene *boardrenders.Scene, seed uint64) {
	dice := boardrenders.NewDice(^seed)
	scene.Hands = append(scene.Hands, dice.Hand(dice.Step(dice.Between(0, 110))))
}

// BenchmarkRenders reads a new picture in each turn, with nothing taught. Run it with -benchtime 200x.
func BenchmarkRenders(b *testing.B) {
	for i, kind := range []struct {
		name          string
		width, height int
		hand          bool
	}{{"720p", 1280, 720, false}, {"480p", 640, 480, false}, {"480p-hand", 640, 480, true}, {"360p", 480, 360, false}} {
		b.Run(kind.name, func(b *testing.B) {
			var t tally
			for seed := *firstSeed + 10_000*uint64(i); b.Loop(); seed++ {
				scene, spots, set := boardrenders.Game(seed, kind.width, kind.height)
				if kind.hand {
					withHand(&scene, seed)
				}
				if faults := t.add(&scene, spots, scene.Picture()); len(faults) > 0 && *keep != "" {
					for _, fault := range faults {
						fmt.Printf("seed %d, %s: %s\n", seed, set.Name, fault)
					}
					expect.NoError(b, os.WriteFile(filepath.Join(*keep, fmt.Sprint(seed, ".jpg")), scene.JPEG(), 0o600))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.Logf("%+v", t)
		})
	}
}

// BenchmarkFrame times decoded frames of 1280 by 720 pixels.
func BenchmarkFrame(b *testing.B) {
	var pictures []image.Image
	var alignments []*Alignment
	for seed := range uint64(12) {
		scene, _, _ := boardrenders.Game(*firstSeed+seed, 1280, 720)
		pictures = append(pictures, scene.Picture())
		reading, err := Read(pictures[seed], Hints{})
		expect.NoError(b, err)
		alignments = append(alignments, &reading.Alignment)
	}
	scene, _, _ := boardrenders.Game(*firstSeed, 1280, 720)
	scene.Print = boardrenders.PrintedWith([paperboard.Markers]paperboard.Code{}, false)
	unmarked := scene.Picture()
	for name, read := range map[string]func(i int){
		"searched": func(i int) { _, _ = Read(pictures[i], Hints{}) },
		"followed": func(i int) { _, _ = Read(pictures[i], Hints{Last: alignments[i]}) },
		"no page":  func(int) { _, _ = Read(unmarked, Hints{}) },
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				read(i % len(pictures))
			}
		})
	}
}
