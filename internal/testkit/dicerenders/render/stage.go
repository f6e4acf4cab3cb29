package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// placed is a die on the table.
type placed struct {
	material
	face       int
	x, z, turn float64
}

func (s scene) size() (width, height int) {
	if s.wide {
		return 1280, 720
	}
	return 640, 480
}

// field is how much of the table the picture takes in, in dice.
func (s scene) field() (across, down float64) {
	width, height := s.size()
	return float64(width) / s.pixels, float64(height) / s.pixels
}

func (s scene) bowlRadius() float64 {
	_, down := s.field()
	return down/2 - 0.9
}

// scatter lays the dice where each is wholly in the picture, and none is in another.
func (s scene) scatter(random *rand.Rand) (dice []placed) {
	across, down := s.field()
	reachX, reachZ := max(across/2-1.5, 0)*0.85, max(down/2-1.3, 0)*0.85
	for len(dice) < s.count {
		next := placed{
			material: s.materials[len(dice)%len(s.materials)], face: 1 + random.IntN(6),
			x: (random.Float64()*2 - 1) * reachX, z: (random.Float64()*2 - 1) * reachZ, turn: random.Float64() * 360,
		}
		others := dice
		if s.touching && len(dice)%2 == 1 {
			last := dice[len(dice)-1]
			sin, cos := math.Sincos((last.turn + 90*float64(random.IntN(4))) * math.Pi / 180)
			slide := random.Float64()*0.8 - 0.4
			next.x, next.z, next.turn = last.x+cos+slide*sin, last.z-sin+slide*cos, last.turn
			others = dice[:len(dice)-1]
		}
		fits := math.Abs(next.x) <= reachX+0.3 && math.Abs(next.z) <= reachZ+0.3 && (s.bowl == "" || math.Hypot(next.x, next.z) < s.bowlRadius()-0.7)
		for _, other := range others {
			fits = fits && math.Hypot(next.x-other.x, next.z-other.z) > 1.5
		}
		if fits {
			dice = append(dice, next)
		} else if len(others) < len(dice) {
			dice = others // the last die may have no room beside it
		}
	}
	return dice
}

// source writes the scene for POV-Ray.
func (s scene) source(dice []placed, random *rand.Rand) string {
	var text strings.Builder
	width, height := s.size()
	across, _ := s.field()
	distance := max(across*1.4, 8)
	sin, cos := math.Sincos(s.tilt * math.Pi / 180)
	fmt.Fprintf(&text, "camera { location <0, %.3f, %.3f> sky z right x * %d / %d angle %.3f look_at y * 0.8 }\n",
		0.8+distance*cos, -distance*sin, width, height, 2*math.Atan(across/2/distance)*180/math.Pi)

	fromX, fromZ := math.Sincos(random.Float64() * 2 * math.Pi)
	lamp, breadth, strength := [3]float64{16 * fromX, 28, 16 * fromZ}, 7.0, 0.9
	switch {
	case s.glint:
		lamp = [3]float64{4, 30 * cos, 30 * sin}
	case s.lowSun:
		lamp, breadth, strength = [3]float64{30 * fromX, 20, 30 * fromZ}, 1, 1.2
	}
	warmth := random.Float64() * 0.2
	fmt.Fprintf(&text, "Lamp(<%.2f, %.2f, %.2f>, <1, %.2f, %.2f> * %.2f, %.1f)\n", lamp[0], lamp[1], lamp[2], 1-warmth/2, 1-warmth, strength, breadth)
	fmt.Fprintf(&text, "Ground(%s)\n", s.ground)
	if s.bowl != "" {
		fmt.Fprintf(&text, "Bowl(%.2f, %s)\n", s.bowlRadius(), s.bowl)
	}
	corners, pip := 0.70+random.Float64()*0.13, 0.082+random.Float64()*0.02
	for _, die := range dice {
		fmt.Fprintf(&text, "object { Die(%d, %s, %s, %.3f, %.3f) rotate y * %.1f translate <%.3f, 0.5, %.3f> }\n",
			die.face, die.body, die.ink, corners, pip, die.turn, die.x, die.z)
	}
	return text.String()
}

// The sheet of sprites has a row of black dice and a row of white: the six faces at rest, and then dice in mid-tumble.
const (
	spritePixels  = 64
	spriteCell    = 112
	spriteColumns = 10
)

func spriteSource(random *rand.Rand) string {
	var text strings.Builder
	cell := float64(spriteCell) / spritePixels
	fmt.Fprintf(&text, "camera { orthographic location y * 20 sky z right x * %.3f up y * %.3f look_at 0 }\n", spriteColumns*cell, 2*cell)
	text.WriteString("light_source { <-500, 1000, 400>, rgb 0.9 }\nlight_source { <500, 900, -400>, rgb 0.3 shadowless }\n")
	for row, made := range []material{black, white} {
		for column := range spriteColumns {
			turn := "0"
			if column >= 6 {
				turn = fmt.Sprintf("<%d, %d, %d>", 25+random.IntN(40), random.IntN(360), 20+random.IntN(40))
			}
			fmt.Fprintf(&text, "object { Die(%d, %s, %s, 0.78, 0.092) no_shadow rotate %s translate <%.3f, 0, %.3f> }\n",
				1+column%6, made.body, made.ink, turn, (float64(column)+0.5-spriteColumns/2)*cell, (0.5-float64(row))*cell)
		}
	}
	return text.String()
}
