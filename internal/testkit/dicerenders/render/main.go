// Command render remakes the pictures of package dicerenders with POV-Ray, in the current folder.
package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"hash/fnv"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed table.inc
var table string

func main() {
	if err := renderAll(); err != nil {
		log.Fatal(err)
	}
}

func renderAll() error {
	for folder, scenes := range map[string][]scene{"above": above, "hopeless": hopeless} {
		var labels strings.Builder
		for _, s := range scenes {
			dice, err := renderStill(folder, s)
			if err != nil {
				return err
			}
			labels.WriteString(label(s, dice))
		}
		if err := save(filepath.Join(folder, "labels.tsv"), []byte(labels.String())); err != nil {
			return err
		}
	}
	if _, err := renderStill("props", filmSet); err != nil {
		return err
	}
	sprites, err := trace(spriteSource(seeded("sprites")), spriteColumns*spriteCell, 2*spriteCell, "+UA")
	if err != nil {
		return err
	}
	// POV-Ray's own file holds the time at which it was made.
	var file bytes.Buffer
	if err := png.Encode(&file, sprites); err != nil {
		return err
	}
	return save("props/dice.png", file.Bytes())
}

// seeded gives each scene a source of its own, so that adding a scene changes no other.
func seeded(name string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(1, hash.Sum64()))
}

func renderStill(folder string, s scene) ([]placed, error) {
	random := seeded(s.name)
	dice := s.scatter(random)
	width, height := s.size()
	traced, err := trace(s.source(dice, random), width, height)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, photograph(traced, s.dark, random), &jpeg.Options{Quality: 80}); err != nil {
		return nil, err
	}
	return dice, save(filepath.Join(folder, s.name+".jpg"), file.Bytes())
}

func trace(source string, width, height int, options ...string) (image.Image, error) {
	folder, err := os.MkdirTemp("", "dicerenders")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := save(filepath.Join(folder, "scene.pov"), []byte(table+source)); err != nil {
		return nil, err
	}
	// One thread and no jitter make the same pixels every time.
	povray := exec.Command("povray", append(options, "scene.pov", "-D", "+FN", "+A0.15", "+R2", "-J", "+WT1", "+W"+strconv.Itoa(width), "+H"+strconv.Itoa(height))...)
	povray.Dir = folder
	if output, err := povray.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("povray (from the Debian package of that name): %w\n%s", err, output)
	}
	file, err := os.ReadFile(filepath.Join(folder, "scene.png"))
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(file))
}

// photograph adds a sensor's noise.
func photograph(traced image.Image, dark bool, random *rand.Rand) image.Image {
	photo := image.NewRGBA(traced.Bounds())
	draw.Draw(photo, photo.Rect, traced, image.Point{}, draw.Src)
	exposure := 1.0
	if dark {
		exposure = 0.07
	}
	for pixel := range slices.Chunk(photo.Pix, 4) {
		noise := random.NormFloat64() * 2
		for i, level := range pixel[:3] {
			pixel[i] = uint8(min(max(float64(level)*exposure+noise, 0), 255))
		}
	}
	return photo
}

func label(s scene, dice []placed) string {
	slices.SortStableFunc(dice, func(a, b placed) int { return cmp.Compare(a.face, b.face) })
	var faces, colours []string
	for _, die := range dice {
		faces = append(faces, strconv.Itoa(die.face))
		colours = append(colours, map[bool]string{true: "black", false: "white"}[die.black])
	}
	return fmt.Sprintf("%s.jpg\t%s\t%s\n", s.name, strings.Join(faces, " "), strings.Join(colours, " "))
}

func save(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
