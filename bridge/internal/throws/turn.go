package throws

import "math"

// pose is a turn about the middle of a picture, in degrees, and then a shift, in cells.
type pose struct {
	degrees float64
	shift   point
}

// poseFitError is fitError for a pose. One that leaves less than half of the scene in the frame fits badly.
func poseFitError(scene, frame grid, p pose) float64 {
	const most = 24
	sin, cos := math.Sincos(p.degrees * math.Pi / 180)
	middle := point{float64(scene.width-1) / 2, float64(scene.height-1) / 2}
	sum, count := 0, 0
	for y := range scene.height {
		dy := float64(y) - middle.y
		at := point{-cos*middle.x - sin*dy + 0.5, -sin*middle.x + cos*dy + 0.5}.plus(middle).plus(p.shift)
		for _, level := range scene.levels[y*scene.width:][:scene.width] {
			if at.x >= 0 && at.y >= 0 && frame.has(int(at.x), int(at.y)) {
				difference := int(level) - int(frame.levels[int(at.y)*frame.width+int(at.x)])
				sum, count = sum+min(max(difference, -difference), most), count+1
			}
			at = point{at.x + cos, at.y + sin}
		}
	}
	if 2*count < len(scene.levels) {
		return most
	}
	return float64(sum) / float64(count)
}

// refine moves a pose downhill, by steps that begin at a cell and so many degrees.
func refine(scene, frame grid, p pose, degrees float64) (pose, float64) {
	const mostSteps = 12
	fit := poseFitError(scene, frame, p)
	for step, cell := 0, 1.0; step < mostSteps && cell >= 0.5; step++ {
		from := p
		for _, way := range []pose{{degrees, point{}}, {-degrees, point{}}, {0, point{1, 0}}, {0, point{-1, 0}}, {0, point{0, 1}}, {0, point{0, -1}}} {
			next := pose{from.degrees + way.degrees*cell, from.shift.plus(way.shift.times(cell))}
			if nextFit := poseFitError(scene, frame, next); nextFit < fit {
				p, fit = next, nextFit
			}
		}
		if p == from {
			cell /= 2
		}
	}
	return p, fit
}

// turn returns by how many degrees the frame is the whole scene turned, or 0 if that fits little better than its shift does.
func (c *comparison) turn() float64 {
	const step = 15
	scenes, frames := c.scene.grids(), c.frame.grids()
	top := len(scenes) - 1
	scene, frame := scenes[top], frames[top]
	tinyScene, tinyFrame := scene.halved(), frame.halved()
	_, unturned := refine(scene, frame, pose{0, c.shift.times(1 / float64(int(1)<<top))}, 0)
	best, bestFit := pose{}, math.Inf(1)
	for degrees := -180.0; degrees < 180; degrees += step {
		rough, roughFit := pose{}, math.Inf(1)
		for dy := -2.0; dy <= 2; dy += 2 {
			for dx := -4.0; dx <= 4; dx += 2 {
				if fit := poseFitError(tinyScene, tinyFrame, pose{degrees, point{dx, dy}}); fit < roughFit {
					rough, roughFit = pose{degrees, point{dx, dy}}, fit
				}
			}
		}
		if rough, roughFit = refine(tinyScene, tinyFrame, rough, step/2); roughFit < bestFit {
			best, bestFit = rough, roughFit
		}
	}
	if best, bestFit = refine(scene, frame, pose{best.degrees, best.shift.times(2)}, 4); bestFit > 0.7*unturned || bestFit > unturned-0.7 {
		return 0
	}
	// A hand can be turned to fit another hand, but then nothing else fits.
	if turned := c.detailsTurned(pose{best.degrees, best.shift.times(float64(int(1) << top))}); float64(turned.alike) < max(0.4, c.likeness()+0.1)*float64(turned.patterned) && !turned.isPlain() {
		return 0
	}
	return math.Remainder(best.degrees, 360)
}

func (c *comparison) detailsTurned(p pose) *details {
	half, scale := halfOf(c.frame)
	sin, cos := math.Sincos(p.degrees * math.Pi / 180)
	middle := point{float64(half.width-1) / 2, float64(half.height-1) / 2}
	d := &details{scene: c.scene, frame: c.frame}
	d.match(func(x, y int) (uint8, bool) {
		off := point{float64(x), float64(y)}.minus(middle)
		x, y = point{cos*off.x - sin*off.y, sin*off.x + cos*off.y}.plus(middle).plus(p.shift.times(1 / scale)).cell()
		if !half.has(x, y) {
			return 0, false
		}
		return half.levels[y*half.width+x], true
	})
	return d
}
