package main

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"log"
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

type lighting struct {
	gain colour
	// awayX and awayY point away from the lamp. The counters cast their shadows that way.
	awayX, awayY, castX, castY, castSoftness, castDepth, contact float64
	// A large shadow's edge crosses the patch.
	edgeX, edgeY, edgeAt, edgeSoftness, edgeDepth float64
	// Glare is a broad glow, which a varnish or a plastic film may break into streaks.
	glare, glareX, glareY, glareWidth, glareOnCounters, streakiness float64
	glareColour                                                     colour
	streaks                                                         grain
	// veil greys everything, as a camera that lifts its shadows does. It may be negative.
	veil float64
}

func (r random) lighting() lighting {
	l := lighting{
		gain: r.tint(0.06).scaled(r.between(0.55, 1.1)), castSoftness: r.between(0.05, 0.7), castDepth: r.between(0.05, 0.7) * r.between(0.3, 1),
		contact: r.between(0.02, 0.25), veil: r.between(-0.03, 0.06),
	}
	l.awayX, l.awayY = r.direction(1)
	reach := r.between(0.05, 1.3) * r.between(0.2, 1)
	l.castX, l.castY = l.awayX*reach, l.awayY*reach
	if r.chance(0.25) {
		l.edgeX, l.edgeY = r.direction(1)
		l.edgeAt, l.edgeSoftness, l.edgeDepth = r.between(-2.5, 2.5), 0.1+3*r.Float64()*r.Float64(), r.between(0.1, 0.6)
	}
	if r.chance(0.3) {
		l.glareX, l.glareY = r.direction(r.between(0, 4))
		l.glare, l.glareWidth, l.glareOnCounters = r.between(0.1, 0.9)*r.between(0.3, 1), r.between(1.2, 5), r.between(0.15, 1.1)
		l.glareColour, l.streaks = colour{r.between(190, 255), r.between(230, 255), 255}, r.grain(4, 1)
		if r.chance(0.35) {
			l.streakiness = r.between(0.3, 1)
		}
	}
	return l
}

// changed is the light in a later picture, after the reader has taken out what it can of the change in exposure.
func (r random) changed(l lighting) lighting {
	gain, amount := l.gain, 0.4
	if r.chance(0.75) {
		l, amount = r.lighting(), 1
	}
	l.gain = gain.times(r.tint(0.06 * amount)).scaled(math.Exp(r.about(0.2 * amount)))
	return l
}

func (l *lighting) on(c colour, x, y, ofCounter float64) colour {
	c = c.times(l.gain)
	if l.glare > 0 {
		dx, dy := (x-l.glareX)/l.glareWidth, (y-l.glareY)/l.glareWidth
		glow := 1 / (1 + dx*dx + dy*dy)
		streaks := 1 + l.streakiness*(1-ofCounter)*(2*unit(1.5*l.streaks.at(x, y))-1)
		c = c.towards(l.glareColour, unit(l.glare*glow*glow*streaks*(1+ofCounter*(l.glareOnCounters-1))))
	}
	if l.edgeDepth > 0 {
		c = c.scaled(1 - l.edgeDepth*within(x*l.edgeX+y*l.edgeY-l.edgeAt, l.edgeSoftness))
	}
	return c.towards(grey(200), l.veil)
}

// limb is a finger, a hand or a sleeve.
type limb struct {
	x, y, dx, dy, radius, blur, creases float64
	colour                              colour
	grain                               grain
}

func (r random) limb() limb {
	l := limb{radius: r.between(0.65, 1.4), blur: r.between(0, 0.8) * r.Float64(), grain: r.grain(1.5, r.between(0.01, 0.12))}
	skin := r.between(60, 235)
	l.colour = colour{skin, skin * r.between(0.62, 0.85), skin * r.between(0.5, 0.75)}
	if r.chance(0.55) {
		if l.radius = r.between(1.5, 7); r.chance(0.45) {
			l.colour, l.grain = r.material(15, 235), r.grain(3, r.between(0.01, 0.3))
		} else if r.chance(0.5) {
			l.creases = r.between(1.4, 2.4)
		}
	}
	l.x, l.y = r.direction(r.between(0, l.radius+2))
	l.dx, l.dy = r.direction(12)
	return l
}

func (l *limb) depth(x, y float64) float64 { return l.radius - fromStroke(x-l.x, y-l.y, l.dx, l.dy) }

func (l *limb) paint(behind colour, x, y, soft float64) colour {
	depth := l.depth(x, y)
	shading := 0.7 + 0.3*unit(depth/0.7) + l.grain.at(x, y)
	if l.creases > 0 {
		shading *= 0.6 + 0.4*unit(2*math.Abs(math.Sin(depth*math.Pi/l.creases)))
	}
	return behind.scaled(1-0.3*unit(1+depth)).towards(l.colour.scaled(shading), within(depth, soft+l.blur))
}

// hides is the share of a counter's place that the limb covers.
func (l *limb) hides() (share float64) {
	for i := range 25 {
		share += within(l.depth(float64(i%5-2)*0.35, float64(i/5-2)*0.35), 0.1) / 25
	}
	return share
}

// someLimb gives a covered spot one that hides it, and now and then gives another spot one that only comes near.
func someLimb(r random, kind int) *limb {
	if kind != covered && !r.chance(0.07) {
		return nil
	}
	for {
		l := r.limb()
		if hidden := l.hides(); kind == covered && hidden > 0.45 || kind != covered && hidden < 0.1 {
			return &l
		}
	}
}

type truth struct {
	label  label
	colour colour
}

// photograph draws a spot at some camera's sharpness, and cuts it out as the reader would.
func photograph(r random, b board, kind int, light lighting) (patch.Patch, truth) {
	set, hand := &b.counters, someLimb(r, kind)
	placed := set.place(r, &b, kind == taken || kind == covered && r.chance(0.4))
	slip := r.between(0.02, 0.16)
	toBoard := plane.Map{b.stretch, 0, 0, 0, 1 / b.stretch, 0, 0, 0, 1}.Then(plane.Similarity(b.turn, 1, plane.Point{X: b.x + r.about(slip), Y: b.y + r.about(slip)}))
	width, height := []int{16, 24, 24, 32, 32, 48}[r.IntN(6)], 0
	if height = width; r.chance(0.4) {
		height = width * 2 / 3
	}
	soft, speckle := 4/float64(height)*r.between(1, 1.8), r.between(0.3, 4)
	frame := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio444)
	for i := range width * height {
		p := toBoard.At(plane.Point{X: (float64(i%width)+0.5)*4/float64(width) - 2, Y: (float64(i/width)+0.5)*4/float64(height) - 2})
		c, ofCounter := b.at(p.X, p.Y, soft), 0.0
		for j := range placed {
			c = c.scaled(1 - set.shade(&placed[j], p.X, p.Y, soft, &light))
		}
		for j := range placed {
			var share float64
			c, share = set.paint(&placed[j], c, p.X, p.Y, soft, &light)
			ofCounter = unit(ofCounter + share)
		}
		if hand != nil {
			c = hand.paint(c, p.X, p.Y, soft)
		}
		c, n := light.on(c, p.X, p.Y, ofCounter), r.about(speckle)
		frame.Y[i], frame.Cb[i], frame.Cr[i] = color.RGBToYCbCr(level(c.r+n), level(c.g+n), level(c.b+n))
	}
	w, h := float64(width), float64(height)
	cut := patch.Cut(plane.NewPicture(compressed(r, frame)), plane.Map{w / 4, 0, w / 2, 0, h / 4, h / 2, 0, 0, 1})
	if r.chance(0.04) {
		crop(r, cut)
	}
	t := truth{label: label{Kind: float32(kind)}}
	if kind == taken {
		own := placed[len(placed)-1]
		fromBoard, _ := toBoard.Inverse()
		at := fromBoard.At(plane.Point{X: own.x, Y: own.y})
		t.colour, t.label.Right, t.label.Down = own.colour, float32(at.X), float32(at.Y)
	}
	return cut, t
}

func compressed(r random, frame image.Image) image.Image {
	if r.chance(0.35) {
		return frame
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, frame, &jpeg.Options{Quality: 45 + r.IntN(50)}); err != nil {
		log.Fatal(err)
	}
	frame, err := jpeg.Decode(&file)
	if err != nil {
		log.Fatal(err)
	}
	return frame
}

// crop puts part of a patch outside the picture.
func crop(r random, cut patch.Patch) {
	x, y := r.direction(1)
	edge := r.between(0.3, 2) * patch.Radius
	for i := range patch.Pixels {
		if x*float64(i%patch.Side-patch.Side/2)+y*float64(i/patch.Side-patch.Side/2) > edge {
			clear(cut[3*i : 3*i+3])
		}
	}
}
