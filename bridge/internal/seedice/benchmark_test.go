package seedice

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

var (
	pictures = flag.String("pictures", "../../../internal/testkit/dicerenders/above", "folders of pictures, with commas; each has a labels.tsv of files and their top faces")
	inverted = flag.Bool("inverted", false, "read the pictures' negatives, in which white dice are black")
)

func negative(photo image.Image) image.Image {
	return repainted(photo, func(_, _ int, c color.RGBA) color.RGBA { return color.RGBA{255 - c.R, 255 - c.G, 255 - c.B, 255} })
}

// BenchmarkPictures reports how many whole throws are sure and right, sure and wrong, and unsure. It names those that are sure and wrong.
func BenchmarkPictures(b *testing.B) {
	for folder := range strings.SplitSeq(*pictures, ",") {
		b.Run(filepath.Base(folder), func(b *testing.B) {
			labels, err := os.ReadFile(filepath.Join(folder, "labels.tsv"))
			if err != nil {
				b.Fatal(err)
			}
			lines := strings.FieldsFunc(string(labels), func(r rune) bool { return r == '\n' || r == '\r' })
			shares := map[string]float64{"%sure-right": 0, "%sure-wrong": 0, "%unsure": 0, "%guess-right": 0}
			for b.Loop() {
				for _, line := range lines {
					for _, outcome := range outcomesOf(b, folder, strings.Split(line+"\t", "\t")) {
						shares[outcome] += 100 / float64(len(lines))
					}
				}
			}
			for outcome, share := range shares {
				b.ReportMetric(share/float64(b.N), outcome)
			}
			b.ReportMetric(float64(len(lines)), "pictures")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(lines)), "ms/picture")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func outcomesOf(b *testing.B, folder string, label []string) []string {
	b.StopTimer()
	file, err := os.ReadFile(filepath.Join(folder, label[0]))
	if err != nil {
		b.Fatal(err)
	}
	photo := decoded(b, file)
	if *inverted {
		photo = negative(photo)
	}
	b.StartTimer()
	reading := Read(photo)
	isRight := fmt.Sprint(facesOf(reading)) == fmt.Sprint(slices.Sorted(strings.FieldsSeq(label[1])))
	switch {
	case reading.Sure() && isRight:
		return []string{"%sure-right", "%guess-right"}
	case reading.Sure():
		b.Logf("%s is sure of %v, and is labelled %s", label[0], facesOf(reading), label[1])
		return []string{"%sure-wrong"}
	case isRight:
		return []string{"%unsure", "%guess-right"}
	default:
		return []string{"%unsure"}
	}
}

// BenchmarkFrame reads a frame of 1280 by 720 that has been decoded. The target is 40 ms.
func BenchmarkFrame(b *testing.B) {
	for _, name := range []string{"wide-two-black.jpg", "wide-five.jpg"} {
		b.Run(name, func(b *testing.B) {
			frame := decoded(b, dicerenders.Named(name).JPEG)
			b.ReportAllocs()
			for b.Loop() {
				if !Read(frame).Sure() {
					b.Fatal("the reading is unsure")
				}
			}
		})
	}
}
