package throws

import (
	"math"
	"slices"
)

// block is the side of the squares that details are looked for in, in a halved sketch.
const block = 6

// details is how the parts of a scene that have any pattern look in a frame, whatever the light.
type details struct {
	scene, frame *sketch
	shift        point
	// blocks counts the squares that both have, and patterned those that have a pattern in the scene.
	blocks, patterned int
	// alike counts those with much the same pattern in the frame, and exact has the middles of those with the very same.
	alike int
	exact []point
}

func halfOf(s *sketch) (half grid, scale float64) {
	level := min(1, len(s.grids())-1)
	return s.grids()[level], float64(level + 1)
}

func detailsAt(scene, frame *sketch, shift point) *details {
	d := &details{scene: scene, frame: frame, shift: shift}
	half, scale := halfOf(frame)
	dx, dy := shift.times(1 / scale).cell()
	d.match(func(x, y int) (uint8, bool) {
		if !half.has(x+dx, y+dy) {
			return 0, false
		}
		return half.levels[(y+dy)*half.width+x+dx], true
	})
	return d
}

// match takes the level that the frame has for each cell of the halved scene.
func (d *details) match(levelAt func(x, y int) (level uint8, inside bool)) {
	const leastSpread = 2.5
	scene, scale := halfOf(d.scene)
	for top := 0; top+block <= scene.height; top += block {
		for left := 0; left+block <= scene.width; left += block {
			var p pairs
			darkest := uint8(255)
			for i := range block * block {
				x, y := left+i%block, top+i/block
				if level, inside := levelAt(x, y); inside {
					p.add(scene.levels[y*scene.width+x], level)
					darkest = min(darkest, level)
				}
			}
			if p.count < block*block {
				continue
			}
			if d.blocks++; p.spread() < leastSpread {
				continue
			}
			if d.patterned++; p.correlation() > 0.75 {
				d.alike++
			}
			// The edge of a black border is the same in any picture.
			if p.correlation() > 0.97 && darkest > 3 {
				d.exact = append(d.exact, point{float64(left) + block/2, float64(top) + block/2}.times(scale))
			}
		}
	}
}

func (d *details) isPlain() bool { return 4*d.patterned <= d.blocks }

// hasExactMatches reports whether enough is just as it was to show that this is the scene, however much of it is hidden.
func (d *details) hasExactMatches() bool { return len(d.exact) >= 2 && 10*len(d.exact) >= d.patterned }

// gain is gainOf, for the parts that are just as they were.
func (d *details) gain() (gain colour) {
	for c := range gain {
		var ratios []float32
		for _, middle := range d.exact {
			old, _ := d.scene.meanWithin(middle, block-1)
			now, _ := d.frame.meanWithin(middle.plus(d.shift), block-1)
			ratios = append(ratios, (now[c]+2)/(old[c]+2))
		}
		slices.Sort(ratios)
		gain[c] = ratios[len(ratios)/2]
	}
	return gain
}

func (c *comparison) details() *details {
	if c.matched == nil {
		c.matched = detailsAt(c.scene, c.frame, c.shift)
	}
	return c.matched
}

// likeness is the share of the scene's details that are where the shift puts them.
func (c *comparison) likeness() float64 {
	d := c.details()
	if !d.isPlain() {
		return float64(d.alike) / float64(d.patterned)
	}
	// Only its colour can tell a plain scene from another, and the gain has hidden any change of that.
	if hue := slices.Max(c.gain[:]) / slices.Min(c.gain[:]); hue > 1.4 || 2*c.differing > len(c.marks) {
		return 0
	}
	return 1
}

// pairs gathers the levels of the same cells in two pictures.
type pairs struct{ count, sumA, sumB, squaresA, squaresB, products float64 }

func (p *pairs) add(first, second uint8) {
	a, b := float64(first), float64(second)
	*p = pairs{p.count + 1, p.sumA + a, p.sumB + b, p.squaresA + a*a, p.squaresB + b*b, p.products + a*b}
}

// spread is the standard deviation in the first picture.
func (p *pairs) spread() float64 {
	return math.Sqrt(max(p.squaresA-p.sumA*p.sumA/p.count, 0) / p.count)
}

func (p *pairs) correlation() float64 {
	return (p.products - p.sumA*p.sumB/p.count) / math.Sqrt((p.squaresA-p.sumA*p.sumA/p.count)*(p.squaresB-p.sumB*p.sumB/p.count)+1)
}

// sharesColours reports whether two sketches have much the same colours, wherever they are.
func sharesColours(a, b *sketch) bool {
	var counts [8 * 8 * 8]int
	bin := func(s *sketch, i int) int {
		return int(s.cells[4*i]>>5)<<6 | int(s.cells[4*i+1]>>5)<<3 | int(s.cells[4*i+2]>>5)
	}
	for i := range a.levels {
		counts[bin(a, i)]++
	}
	shared := 0
	for i := range b.levels {
		if counts[bin(b, i)]--; counts[bin(b, i)] >= 0 {
			shared++
		}
	}
	return 100*shared > 55*len(b.levels)
}
