package throws

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

// die is a die in a sketch.
type die struct {
	seedice.Die
	place point
	// size is its edge, in cells.
	size float64
}

func diceOf(l look) (dice []die) {
	for _, found := range l.reading.Dice {
		scale := l.sketch.scale
		dice = append(dice, die{found, point{found.X/scale - 0.5, found.Y/scale - 0.5}, max(found.Size/scale, 1)})
	}
	return dice
}

func (d die) shows(other die) bool { return d.Face == other.Face && d.Black == other.Black }

// apart is the distance between two dice, in dice.
func (d die) apart(other die) float64 { return d.place.to(other.place) / d.size }

// sight is what a frame shows at the place of one of a scene's dice.
type sight int

const (
	inPlace sight = iota
	outOfView
	// covered is under or beside something large, such as a hand.
	covered
	// open is not as in the scene, with nothing large near it. Dice move so only when they tumble or slide.
	open
)

// sightOf allows for so many dice to be moving close together.
func (c *comparison) sightOf(d die, moving int) sight {
	var cells, differing, outside int
	c.scene.within(d.place, 0, max(0.5*d.size, 1), func(index int) {
		if cells++; c.marks[index] >= shaded {
			differing++
		} else if c.marks[index] == unseen {
			outside++
		}
	})
	switch {
	case 2*outside >= cells:
		return outOfView
	case 5*differing < cells:
		return inPlace
	case c.hasLargeChange(d, changed, moving):
		return covered
	default:
		return open
	}
}

// hasLargeChange reports whether what differs at a die's place is too large to be dice, or reaches in from outside.
func (c *comparison) hasLargeChange(d die, least mark, moving int) bool {
	var near []int
	c.scene.within(d.place, 0, max(0.9*d.size, 1.5), func(index int) { near = append(near, index) })
	area := (d.size + 1) * (d.size + 1)
	limit := int(area * math.Min(3.5+1.5*float64(moving), 12))
	p := c.patchOf(c.spread(near, least, limit, make([]bool, len(c.marks))))
	return len(p.cells) > limit || p.atEdge && float64(len(p.cells)) > 3*area
}

// coloursOf returns a die's mean colour, that of the ground around it, and how far they differ, all in the frame's light.
func (c *comparison) coloursOf(d die) (body, ground colour, contrast float32) {
	body, _ = c.scene.meanWithin(d.place, 0.45*d.size)
	body, ground = body.times(c.gain), c.scene.medianWithin(d.place, 1.1*d.size, 1.7*d.size+1).times(c.gain)
	return body, ground, body.from(ground)
}

// minContrast is how far a die must differ from the ground for a sketch to tell them apart.
const minContrast = 2 * noise

// isBare reports whether the frame shows plain ground at the place of one of the scene's dice.
func (c *comparison) isBare(d die) bool {
	_, ground, contrast := c.coloursOf(d)
	now, inside := c.frame.meanWithin(d.place.plus(c.shift), 0.45*d.size)
	return inside && contrast >= minContrast && now.from(ground) < 0.3*contrast && !c.isDifferentScene() && !c.hasLargeChange(d, shaded, 2) &&
		(c.keepsTexture(d) || c.showsStrayDie([]die{d}))
}

// looksLike reports whether the frame is more a die's colour than the ground's at a place, or cannot show it.
func (c *comparison) looksLike(d die, place point) bool {
	body, ground, _ := c.coloursOf(d)
	now, inside := c.frame.meanWithin(place.plus(c.shift), 0.45*d.size)
	return !inside || now.from(body) < 1.3*now.from(ground)
}

// keepsTexture reports whether the ground around a die has its pattern still. A hand may be just the colour of pale wood, but has no grain.
func (c *comparison) keepsTexture(d die) bool {
	var p pairs
	dx, dy := c.shift.cell()
	c.scene.within(d.place, 1.1*d.size, 1.7*d.size+2, func(index int) {
		if x, y := index%c.scene.width+dx, index/c.scene.width+dy; c.marks[index] == same && c.frame.has(x, y) {
			p.add(c.scene.levels[index], c.frame.levels[y*c.frame.width+x])
		}
	})
	return p.count > 0 && (p.spread() < 2 || p.correlation() > 0.5)
}

// strayPatches returns what the frame shows of a die's size, by itself and away from all of these dice.
func (c *comparison) strayPatches(dice []die) (found []patch) {
	area := dice[0].size * dice[0].size
	for _, p := range c.patches(changed) {
		if !p.atEdge && float64(len(p.cells)) > 0.4*area && float64(len(p.cells)) < 6*area &&
			!slices.ContainsFunc(dice, func(d die) bool { return p.middle.to(d.place) < 1.2*d.size }) {
			found = append(found, p)
		}
	}
	return found
}

// showsStrayDie reports whether the frame has a stray of the colour of one of these dice.
func (c *comparison) showsStrayDie(dice []die) bool {
	return slices.ContainsFunc(c.strayPatches(dice), func(p patch) bool {
		return slices.ContainsFunc(dice, func(d die) bool {
			body, _, contrast := c.coloursOf(d)
			now, inside := c.frame.meanWithin(p.middle.plus(c.shift), 0.3*d.size)
			return inside && now.from(body) < 0.5*contrast
		})
	})
}

// trail is the frames from one rest to the next, each laid over a scene when it is first wanted.
type trail struct {
	frames []frame
	scene  *sketch
	laid   []*comparison
}

func newTrail(frames []frame, scene *sketch) *trail {
	return &trail{frames, scene, make([]*comparison, len(frames))}
}

func (t *trail) at(i int) *comparison {
	if t.laid[i] == nil {
		t.laid[i] = compare(t.scene, t.frames[i].sketch, true)
	}
	return t.laid[i]
}

// arrival traces a die of the scene back, to the last frame before it was seen in its place. It returns how that
// place looked then: open if the die came by itself. If it was there from the first, it returns inPlace.
func (t *trail) arrival(d die, moving int) (how sight, frame int) {
	how = inPlace
	for i := len(t.frames) - 1; i >= 0; i-- {
		switch seen := t.at(i).sightOf(d, moving); {
		case seen == open && how == covered:
			return covered, frame
		case seen == open && i > 0 && t.at(i-1).sightOf(d, moving) == covered && !t.at(i).isBare(d):
			// The last of a hand to leave is a fingertip, which is as small as a die.
			return covered, frame
		case seen == open:
			return open, i
		case seen != how && (seen != outOfView || how == inPlace):
			how, frame = seen, i
		}
	}
	return how, frame
}

// departure is arrival for a die of the scene that the trail begins with: it returns the first frame after the die
// was last in its place. What only passes over it for a moment does not count.
func (t *trail) departure(d die, moving int) (how sight, frame int) {
	const moment Millis = 350
	for i := 1; i < len(t.frames); i++ {
		switch seen := t.at(i).sightOf(d, moving); {
		case seen == inPlace:
			how = inPlace
		case how == inPlace:
			how, frame = seen, i
		case seen == open && t.frames[i].at-t.frames[frame].at > moment:
			return how, frame
		}
	}
	return how, frame
}

// wasGone reports whether some frame after the first shows bare ground all the way from a place to a die.
func (t *trail) wasGone(d die, from point) bool { return t.wasGoneFor(1, d, from) }

func (t *trail) wasGoneFor(frames int, d die, from point) bool {
	steps := 1 + int(2*from.to(d.place)/d.size)
	for i := len(t.frames) - 1; i > 0 && frames > 0; i-- {
		c := t.at(i)
		bare := c.isBare(d)
		for step := 1; bare && step <= steps; step++ {
			on := d
			on.place = d.place.plus(from.minus(d.place).times(float64(step) / float64(steps)))
			bare = !c.looksLike(d, on.place) && !c.hasLargeChange(on, changed, 2)
		}
		if bare {
			frames--
		}
	}
	return frames == 0
}

// wasOnlyShifted reports whether each frame that lacks one of these dice has them all together a little way off. So it is
// when a camera is knocked over a plain cloth, which has nothing else to show that the whole picture moved.
func (t *trail) wasOnlyShifted(dice []die) bool {
	const reach = 6
	for i := len(t.frames) - 1; i > 0; i-- {
		c, shifted := t.at(i), false
		if !slices.ContainsFunc(dice, c.isBare) {
			continue
		}
		for try := 0; !shifted && try < (2*reach+1)*(2*reach+1); try++ {
			step := point{float64(try%(2*reach+1) - reach), float64(try/(2*reach+1) - reach)}.times(dice[0].size / 2)
			shifted = !slices.ContainsFunc(dice, func(d die) bool { return !c.looksLike(d, d.place.plus(step)) })
		}
		if !shifted {
			return false
		}
	}
	return true
}

// wandered reports whether a die was seen, with no hand near, half its width or more from its place in two frames.
func (t *trail) wandered(d die) bool {
	frames := 0
	for i := len(t.frames) - 1; i > 0; i-- {
		c := t.at(i)
		_, _, contrast := c.coloursOf(d)
		for way := 0.0; way < 2*math.Pi && contrast >= minContrast && !c.isDifferentScene(); way += math.Pi / 4 {
			step := point{math.Cos(way), math.Sin(way)}.times(d.size)
			if c.looksLike(d, d.place.plus(step.times(0.8))) && !c.looksLike(d, d.place.minus(step.times(0.3))) {
				frames++
				break
			}
		}
	}
	return frames >= 2 && !t.wasCovered(d)
}

// showsStrayDie reports whether any frame shows one of these dice on its way.
func (t *trail) showsStrayDie(dice []die) bool {
	for i := len(t.frames) - 1; i > 0; i-- {
		if t.at(i).showsStrayDie(dice) {
			return true
		}
	}
	return false
}

// wasCovered reports whether anything large has been at a die's place.
func (t *trail) wasCovered(d die) bool {
	for i := range t.frames {
		if t.at(i).hasLargeChange(d, shaded, 1) {
			return true
		}
	}
	return false
}
