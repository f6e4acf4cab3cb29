package throws

import "math"

// mark is how a cell of a scene looks in a frame.
type mark uint8

const (
	same mark = iota
	// unseen is outside the frame.
	unseen
	// shaded is the same hue, a little darker or lighter.
	shaded
	changed
)

// comparison is a frame laid over a scene, with the camera's shift and the light allowed for.
type comparison struct {
	scene, frame *sketch
	// shift leads from a place in the scene to the same in the frame.
	shift point
	gain  colour
	// marks has one for each cell of the scene, and differing counts those that are shaded or changed.
	marks     []mark
	differing int
	// matched is made when it is first wanted.
	matched *details
}

// noise is how far a cell may stray, in levels, while nothing moves.
const noise = 9

// stillCells is how many cells may differ while nothing moves. The smallest die covers about ten.
const stillCells = 3

// compare looks for a shift of up to a quarter of the picture if far is set, and otherwise only for a wobble.
func compare(scene, frame *sketch, far bool) *comparison {
	c := &comparison{scene: scene, frame: frame, marks: make([]mark, len(scene.levels))}
	c.lay(point{}, gainOf(scene, frame, point{}))
	if c.differing <= stillCells {
		return c
	}
	unshifted := c.differing
	if shift := shiftOf(scene, frame, c.gain.brightness(), far && unshifted > len(c.marks)/50); shift.length() > 0.1 {
		if c.lay(shift, gainOf(scene, frame, shift)); c.differing > unshifted && shift.length() < 2 {
			c.lay(point{}, gainOf(scene, frame, point{}))
		}
	}
	// Where a hand fills most of the picture, most cells say nothing of the light.
	if far && 5*c.differing > len(c.marks) {
		if d := c.details(); d.hasExactMatches() {
			c.lay(c.shift, d.gain())
		}
	}
	return c
}

func (c *comparison) lay(shift point, gain colour) {
	scene, frame := c.scene, c.frame
	c.shift, c.gain, c.differing, c.matched = shift, gain, 0, nil
	dx, dy := int(math.Floor(shift.x)), int(math.Floor(shift.y))
	across, down := float32(shift.x)-float32(dx), float32(shift.y)-float32(dy)
	edges, brightening := scene.sharpness(), c.gain.brightness()
	for y := range scene.height {
		for x := range scene.width {
			i, at := y*scene.width+x, (y+dy)*frame.width+x+dx
			var now colour
			switch {
			case shift == point{}:
				now = frame.at(i)
			case frame.has(x+dx, y+dy) && frame.has(x+dx+1, y+dy+1):
				now = blend(blend(frame.at(at), frame.at(at+1), across), blend(frame.at(at+frame.width), frame.at(at+frame.width+1), across), down)
			default:
				c.marks[i] = unseen
				continue
			}
			// At an edge, a slip of a fraction of a cell makes a great difference.
			c.marks[i] = markOf(scene.at(i).times(c.gain), now, noise+0.4*float32(edges[i])*brightening)
			if c.marks[i] >= shaded {
				c.differing++
			}
		}
	}
}

func blend(a, b colour, share float32) colour {
	return colour{a[0] + (b[0]-a[0])*share, a[1] + (b[1]-a[1])*share, a[2] + (b[2]-a[2])*share}
}

func markOf(old, now colour, allowed float32) mark {
	if now.from(old) <= allowed {
		return same
	}
	light := (now.brightness() + 1) / (old.brightness() + 1)
	if light > 0.55 && light < 1.45 && now.from(old.times(colour{light, light, light})) <= allowed {
		return shaded
	}
	return changed
}

// spread returns the cells of at least a mark that are joined to the first. It stops once it has more than limit.
func (c *comparison) spread(first []int, least mark, limit int, seen []bool) []int {
	var found []int
	add := func(index int) {
		if !seen[index] && c.marks[index] >= least {
			seen[index], found = true, append(found, index)
		}
	}
	for _, index := range first {
		add(index)
	}
	for next := 0; next < len(found) && len(found) <= limit; next++ {
		x, y := found[next]%c.scene.width, found[next]/c.scene.width
		for _, step := range [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if c.scene.has(x+step[0], y+step[1]) {
				add(found[next] + step[1]*c.scene.width + step[0])
			}
		}
	}
	return found
}

// patch is a set of differing cells that are joined.
type patch struct {
	cells  []int
	middle point
	// atEdge is true if it reaches the edge of the picture, as an arm does.
	atEdge bool
}

func (c *comparison) patchOf(cells []int) patch {
	const margin = 2
	p := patch{cells: cells}
	dx, dy := c.shift.cell()
	for _, index := range cells {
		x, y := index%c.scene.width, index/c.scene.width
		p.middle = p.middle.plus(point{float64(x), float64(y)}.times(1 / float64(len(cells))))
		p.atEdge = p.atEdge || !c.scene.has(x-margin-max(-dx, 0), y-margin-max(-dy, 0)) || !c.scene.has(x+margin+max(dx, 0), y+margin+max(dy, 0))
	}
	return p
}

func (c *comparison) patches(least mark) (all []patch) {
	seen := make([]bool, len(c.marks))
	for index, m := range c.marks {
		if m >= least && !seen[index] {
			all = append(all, c.patchOf(c.spread([]int{index}, least, len(c.marks), seen)))
		}
	}
	return all
}
