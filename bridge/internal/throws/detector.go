// Package throws tells throws of dice from all else that a watching camera sees. A throw is dice that tumbled
// and then came to rest. Frames and their times go in, and throws come out: it has no I/O and no clock.
//
// Movement is followed in thumbnails, which cost little. Dice are read only once the picture has come to
// rest. Then each die is traced back through the frames since the last rest, to find how it got there.
package throws

import (
	"cmp"
	"image"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

// Millis is a time in milliseconds, from any start.
type Millis int64

// Picture is a camera's frame.
type Picture interface {
	// Thumbnail returns the picture at a small size, and how many of its pixels, each way, make one of those.
	Thumbnail() (small *image.RGBA, scale int)
	// Read finds its dice. It is slow, so it is called for few pictures.
	Read() seedice.Reading
}

// Throw is dice that were thrown, or may have been.
type Throw struct {
	// Picture shows them at rest.
	Picture Picture
	// Dice leaves out any that were lying there already.
	Dice []seedice.Die
	// Doubt tells players why they are being asked. It is empty if the throw is sure.
	Doubt string
}

const (
	// restTime is how long the picture must be still. At 5 frames a second, that is two frames.
	restTime Millis = 175
	// firstLook is when the first reading is made, so that only the second is left for the end of restTime.
	firstLook Millis = 60
	// patience is how long resting frames are read for two that are sure and agree.
	patience Millis = 290
	// fringeTime is how long the picture must be still but for its edges, where players may never stop moving.
	fringeTime Millis = 700
	// sparseGap is a longer wait than there is between frames, unless the camera sends only those that differ.
	sparseGap Millis = 300
	// A silence means rest: soon from such a camera, but from any other it is more likely the network.
	sparseSilence, stallSilence Millis = 260, 1200
	// secondLook is when a scene that could not be read is read again, for the advice, as a camera may have been focusing.
	secondLook Millis = 1000

	// keptFrames is how far back a die is traced, and keptPictures is how many of those frames can still be read.
	keptFrames, keptPictures = 64, 16
)

type frame struct {
	at      Millis
	sketch  *sketch
	picture Picture
}

// Detector follows one camera. Its zero value is ready, and takes the first scene that it sees as it finds it.
type Detector struct {
	memory memory
	latest frame
	// moving is false from the judging of a rest until the next movement.
	moving bool
	// anchor is the frame that those since have been like. calm is when all but the edges last moved.
	anchor frame
	calm   Millis
	// between is the frames since the last rest, and stirred is true if more than their edges moved.
	between []frame
	stirred bool
	// looks is the readings since the picture became still.
	looks []look
	// sparse is true if frames stop coming at rest. It is false once they have kept coming for a while, which is since steadyFrom.
	sparse     bool
	steadyFrom Millis
	// hesitated is true if this silence is being given longer.
	hesitated bool
	// gap is the time between the last two frames.
	gap  Millis
	seen seedice.Reading
	// lookAgain is when to read a resting scene once more, or 0.
	lookAgain Millis
}

type look struct {
	frame
	reading seedice.Reading
}

// Moving reports whether something has moved, away from the edges, since the picture was last at rest.
func (d *Detector) Moving() bool { return d.stirred }

// Seen returns the reading of the last rest, and false if there has been none.
func (d *Detector) Seen() (seedice.Reading, bool) {
	return d.seen, len(d.memory.scenes) > 0 || d.seen.Doubt != ""
}

// Unchanged reports whether a picture shows the scene still at rest. If so, those before it need not be seen.
func (d *Detector) Unchanged(picture Picture) bool {
	if d.moving || d.anchor.sketch == nil {
		return false
	}
	now := sketchOf(picture)
	return sameSize(now, d.anchor.sketch) && movementOf(d.anchor.sketch, now) == none
}

// See takes the next frame, and returns a throw if that has ended one.
func (d *Detector) See(at Millis, picture Picture) *Throw {
	now := frame{at, sketchOf(picture), picture}
	if d.latest.sketch == nil || !sameSize(now.sketch, d.latest.sketch) {
		*d = Detector{latest: now, anchor: now, calm: at, moving: true, stirred: true, sparse: true}
		return nil
	}
	before := d.latest
	d.latest, d.gap, d.hesitated = now, at-before.at, false
	if d.gap > sparseGap || d.moving {
		d.steadyFrom = at
	}
	d.sparse = d.gap > sparseGap && !d.moving || d.sparse && at-d.steadyFrom < stallSilence
	switch movement := movementOf(d.anchor.sketch, now.sketch); {
	case movement != none:
		d.moving, d.anchor, d.lookAgain = true, now, 0
		if movement == stir {
			d.calm, d.stirred, d.looks = at, true, nil
		}
	case !d.moving:
		d.refresh(now)
		return nil
	}
	d.keep(now)
	return d.settle(before, now)
}

// Deadline returns when Silence should be called, if no frame has come by then.
func (d *Detector) Deadline() (Millis, bool) {
	if d.sparse && !d.hesitated {
		return d.latest.at + min(max(sparseSilence, d.gap*13/10), 2*sparseSilence), d.moving
	}
	return d.latest.at + stallSilence, d.moving
}

// Silence takes the last frame to show the scene at rest, as no other has come by the Deadline.
func (d *Detector) Silence() *Throw {
	if !d.moving {
		return nil
	}
	last := d.look(d.latest)
	if d.sparse && !d.hesitated && !last.reading.Sure() && len(last.reading.Dice) > 0 {
		d.hesitated = true // dice that are hard to read may be in mid-air, with the network holding up the next frame
		return nil
	}
	if len(d.looks) > 1 && !agree(d.looks[len(d.looks)-2], last) {
		last.reading.Doubt = cmp.Or(last.reading.Doubt, seedice.Unclear)
	}
	d.sparse = true
	return d.rest(last)
}

func sameSize(a, b *sketch) bool {
	return a.width == b.width && a.height == b.height && a.scale == b.scale
}

type movement int

const (
	none movement = iota
	// fringe is movement near the edges alone.
	fringe
	stir
)

func movementOf(anchor, now *sketch) movement {
	c := compare(anchor, now, false)
	// A hand-held camera drifts, but by less than this while it is aimed at one place. A new light may show other dice.
	if c.shift.length() > 0.03*float64(max(now.width, now.height)) || c.gain.from(colour{1, 1, 1}) > 0.15 {
		return stir
	}
	if c.differing <= stillCells {
		return none
	}
	found, area := none, 0
	for _, p := range c.patches(shaded) {
		if len(p.cells) <= stillCells {
			continue
		}
		if found, area = fringe, area+len(p.cells); area > len(c.marks)/8 || slices.ContainsFunc(p.cells, now.isCentral) {
			return stir
		}
	}
	return found
}

// isCentral is true of all but the outer sixth, on each side.
func (g grid) isCentral(index int) bool {
	x, y := index%g.width, index/g.width
	return 6*min(x, g.width-1-x) >= g.width && 6*min(y, g.height-1-y) >= g.height
}

func (d *Detector) keep(now frame) {
	if len(d.between) == keptFrames {
		d.between = slices.Delete(d.between, 0, 1)
	}
	if d.between = append(d.between, now); len(d.between) > keptPictures {
		d.between[len(d.between)-keptPictures-1].picture = nil
	}
}

// settle reads the frames of a picture that has become still, until it can be judged.
func (d *Detector) settle(before, now frame) *Throw {
	still := now.at - d.anchor.at
	if calm := now.at - d.calm; d.stirred && calm-fringeTime+restTime > still {
		still = calm - fringeTime + restTime
	} else if still == 0 {
		d.looks = nil
	}
	switch {
	case still < firstLook:
		return nil
	case still < restTime && len(d.looks) > 0:
		return nil
	case still < restTime:
		d.look(now)
		return nil
	case len(d.looks) == 0:
		d.look(before)
	}
	previous, last := d.looks[len(d.looks)-1], d.look(now)
	agreed := agree(previous, last)
	if agreed && (last.reading.Sure() && previous.reading.Sure() || len(last.reading.Dice) == 0) {
		return d.rest(last)
	}
	if still < patience {
		return nil
	}
	if !agreed || !previous.reading.Sure() {
		last.reading.Doubt = cmp.Or(last.reading.Doubt, previous.reading.Doubt, seedice.Unclear)
	}
	return d.rest(last)
}

func (d *Detector) look(f frame) look {
	if len(d.looks) == 0 || d.looks[len(d.looks)-1].at != f.at {
		d.looks = append(d.looks, look{f, f.picture.Read()})
	}
	return d.looks[len(d.looks)-1]
}

// agree reports whether two readings have the same dice in much the same places.
func agree(a, b look) bool {
	return len(a.reading.Dice) == len(b.reading.Dice) && !slices.ContainsFunc(a.reading.Dice, func(die seedice.Die) bool {
		return !slices.ContainsFunc(b.reading.Dice, func(other seedice.Die) bool {
			return other.Face == die.Face && other.Black == die.Black && (point{die.X, die.Y}).to(point{other.X, other.Y}) < die.Size
		})
	})
}

func (d *Detector) rest(last look) *Throw {
	between := slices.DeleteFunc(d.between, func(f frame) bool { return f.at >= d.anchor.at })
	d.moving, d.stirred, d.between, d.looks, d.anchor, d.seen = false, false, nil, nil, last.frame, last.reading
	if !last.reading.Sure() {
		d.lookAgain = last.at + secondLook
	}
	return d.memory.judge(between, last)
}

// refresh reads a resting scene again. Dice that only now can be read were lying there all along.
func (d *Detector) refresh(now frame) {
	if d.lookAgain != 0 && now.at >= d.lookAgain {
		d.lookAgain, d.seen = 0, now.picture.Read()
		d.memory.correct(look{now, d.seen})
	}
}
