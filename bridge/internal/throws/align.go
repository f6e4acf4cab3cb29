package throws

import "math"

// fitError is how badly a frame, shifted, fits a scene: a mean of differences, each capped, so that a hand counts for little.
func fitError(scene, frame grid, dx, dy int, gain int) float64 {
	const most = 24
	left, right := max(0, -dx), min(scene.width, scene.width-dx)
	top, bottom := max(0, -dy), min(scene.height, scene.height-dy)
	if left >= right || top >= bottom {
		return most
	}
	sum := 0
	for y := top; y < bottom; y++ {
		old := scene.levels[y*scene.width+left : y*scene.width+right]
		now := frame.levels[(y+dy)*frame.width+left+dx:][:len(old)]
		for x, level := range old {
			difference := int(level)*gain>>8 - int(now[x])
			sum += min(max(difference, -difference), most)
		}
	}
	return float64(sum) / float64((right-left)*(bottom-top))
}

// shiftOf finds how far a frame is shifted from a scene, to a fraction of a cell. Unless far is set, it
// looks only for a wobble of a few cells.
func shiftOf(scene, frame *sketch, brightening float32, far bool) point {
	gain := int(brightening * 256)
	scenes, frames := scene.grids(), frame.grids()
	near, nearFit := descend(scenes[0], frames[0], 0, 0, gain)
	if !far {
		return near
	}
	top := len(scenes) - 1
	var x, y int
	best := math.Inf(1)
	for dy := -scenes[top].height / 4; dy <= scenes[top].height/4; dy++ {
		for dx := -scenes[top].width / 4; dx <= scenes[top].width/4; dx++ {
			if fit := fitError(scenes[top], frames[top], dx, dy, gain); fit < best {
				x, y, best = dx, dy, fit
			}
		}
	}
	found := point{float64(x), float64(y)}
	for level := top - 1; level >= 0; level-- {
		x, y = found.times(2).cell()
		found, best = descend(scenes[level], frames[level], x, y, gain)
	}
	// On a plain cloth, one die that moves would otherwise pass for the camera moving, as would a hand that a shift pushes out of the picture.
	if best >= 0.75*nearFit || best >= nearFit-0.6 {
		return near
	}
	if there, here := detailsAt(scene, frame, found), detailsAt(scene, frame, near); there.alike*here.patterned <= here.alike*there.patterned && here.alike > 0 {
		return near
	}
	return found
}

// descend steps to the best shift nearby.
func descend(scene, frame grid, x, y, gain int) (point, float64) {
	const mostSteps = 4
	known := map[[2]int]float64{}
	fit := func(x, y int) float64 {
		if _, tried := known[[2]int{x, y}]; !tried {
			known[[2]int{x, y}] = fitError(scene, frame, x, y, gain)
		}
		return known[[2]int{x, y}]
	}
	for range mostSteps {
		nextX, nextY := x, y
		for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}} {
			if fit(x+step[0], y+step[1]) < 0.98*fit(nextX, nextY) {
				nextX, nextY = x+step[0], y+step[1]
			}
		}
		if nextX == x && nextY == y {
			break
		}
		x, y = nextX, nextY
	}
	here := fit(x, y)
	return point{float64(x) + minimumOffset(fit(x-1, y), here, fit(x+1, y)), float64(y) + minimumOffset(fit(x, y-1), here, fit(x, y+1))}, here
}

// minimumOffset finds the bottom of a V through three values, as an offset from the middle one.
func minimumOffset(before, middle, after float64) float64 {
	slope := max(before, after) - middle
	if slope < 0.02 {
		return 0
	}
	return min(max((before-after)/(2*slope), -0.5), 0.5)
}

// gainOf finds how much brighter a frame is than a scene, in each channel, for most of its cells.
func gainOf(scene, frame *sketch, shift point) colour {
	const stepsToOne, stride = 64, 3
	var ratios [3]histogram
	dx, dy := shift.cell()
	for y := 0; y < scene.height; y += stride {
		for x := 0; x < scene.width; x += stride {
			if !frame.has(x+dx, y+dy) {
				continue
			}
			old, now := scene.cells[4*(y*scene.width+x):], frame.cells[4*((y+dy)*frame.width+x+dx):]
			for c := range ratios {
				// The 2 keeps a channel that is black in both at a ratio of one.
				ratios[c].add(uint8(min(((int(now[c])+2)*stepsToOne*2/(int(old[c])+2)+1)/2, 255)))
			}
		}
	}
	return colour{ratios[0].median() / stepsToOne, ratios[1].median() / stepsToOne, ratios[2].median() / stepsToOne}
}
