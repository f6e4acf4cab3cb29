package throws

import "github.com/pegwarden/pegwarden/bridge/internal/plane"

// movement is how much has changed from one frame to another.
type movement int

const (
	none movement = iota
	// fringe is what may never stop at a busy table: movement near the edges, a player's shadow, or a lamp's flicker.
	fringe
	stir
)

// movementTo compares a frame with the anchor.
func (d *Detector) movementTo(now *sketch) movement {
	c := compare(d.anchor.sketch, now, false)
	// A wobble makes a glint twinkle. That covers far less than a tenth of a die.
	least := max(stillCells, int(d.memory.smallestDie()/10))
	// A hand-held camera drifts, but by less than this while it is aimed at one place. A new light may show other dice.
	if c.shift.length() > 0.03*float64(max(now.width, now.height)) || c.gain.from(colour{1, 1, 1}) > 0.15 {
		return stir
	}
	if c.differing <= least {
		return none
	}
	found, area := none, 0
	for _, p := range c.patches(shaded) {
		if len(p.cells) <= least {
			continue
		}
		found = fringe
		central := 0
		for _, index := range p.cells {
			if c.isSolid(index) {
				if area++; now.isCentral(index) {
					central++
				}
			}
		}
		if area > len(c.marks)/8 || central > stillCells && 30*central > len(p.cells) {
			return stir
		}
	}
	return found
}

// isSolid tells a cell of a thing from one of a shadow or a flicker, which changes no hue and has no sharp edge.
func (c *comparison) isSolid(index int) bool {
	x, y := index%c.scene.width, index/c.scene.width
	dx, dy := c.shift.cell()
	if c.marks[index] == changed || !c.scene.has(x+1, y+1) || !c.frame.has(x+dx, y+dy) || !c.frame.has(x+dx+1, y+dy+1) {
		return c.marks[index] == changed
	}
	difference := func(x, y int) float32 {
		return float32(c.frame.levels[(y+dy)*c.frame.width+x+dx]) - float32(c.scene.levels[y*c.scene.width+x])*c.gain.brightness()
	}
	here := difference(x, y)
	return larger(plane.Abs(here-difference(x+1, y)), plane.Abs(here-difference(x, y+1))) > noise+0.4*float32(c.scene.sharpness()[index])
}

// isCentral is true of all but the outer sixth, on each side.
func (g grid) isCentral(index int) bool {
	x, y := index%g.width, index/g.width
	return 6*min(x, g.width-1-x) >= g.width && 6*min(y, g.height-1-y) >= g.height
}
