package followboard

import (
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// tone is the logarithm of brightness, and of red and blue over brightness. A change of exposure or white balance adds the same to every tone.
type tone [3]float32

func (t tone) minus(u tone) tone { return tone{t[0] - u[0], t[1] - u[1], t[2] - u[2]} }

func (t tone) plus(u tone, times float32) tone {
	return tone{t[0] + u[0]*times, t[1] + u[1]*times, t[2] + u[2]*times}
}

func (t tone) size() float32 { return float32(math.Sqrt(float64(t[0]*t[0] + t[1]*t[1] + t[2]*t[2]))) }

func toneOf(c plane.Colour) tone {
	brightness := logarithm(c.Brightness())
	return tone{brightness, logarithm(c[0]) - brightness, logarithm(c[2]) - brightness}
}

// colourAt takes the mean of three points round one, to quieten the noise.
func colourAt(picture *plane.Picture, p *place, at plane.Point, spread float64) (mean plane.Colour) {
	for _, step := range [3]plane.Point{{X: 1}, {X: -0.5, Y: 0.87}, {X: -0.5, Y: -0.87}} {
		c, _ := picture.Colour(p.pixel(plane.Point{X: at.X + spread*step.X, Y: at.Y + spread*step.Y}))
		mean[0], mean[1], mean[2] = mean[0]+c[0]/3, mean[1]+c[1]/3, mean[2]+c[2]/3
	}
	return mean
}

const patchPoints = 48

// patchGrid fills a disc of radius 1 evenly, as a sunflower's seeds do.
var patchGrid = func() (points [patchPoints]plane.Point) {
	for i := range points {
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		points[i] = scaled(plane.Point{X: cos, Y: sin}, math.Sqrt((float64(i)+0.5)/patchPoints))
	}
	return points
}()

// patch is how a spot looks. It says nothing of what is there, only whether that has changed.
type patch struct {
	colours [patchPoints]plane.Colour
	mean    plane.Colour
}

// difference is the root of the mean square, in levels, once the other patch has been brought to this one's light. Hue is noisier than brightness, and counts for less.
func (p *patch) difference(q *patch) float32 {
	var gain, d plane.Colour
	for channel := range gain {
		gain[channel] = (max(p.mean[channel], 0) + 8) / (max(q.mean[channel], 0) + 8)
	}
	var sum float32
	for i := range p.colours {
		for channel := range d {
			d[channel] = p.colours[i][channel] - p.mean[channel] - gain[channel]*(q.colours[i][channel]-q.mean[channel])
		}
		y := d.Brightness()
		sum += y*y + ((d[0]-y)*(d[0]-y)+(d[2]-y)*(d[2]-y))/3
	}
	return float32(math.Sqrt(float64(sum / patchPoints)))
}

// distance is the part of the difference that some levels of noise cannot explain, as a share of the brightness.
func (p *patch) distance(q *patch, noise float32) float32 {
	d := p.difference(q)
	return float32(math.Sqrt(float64(max(d*d-2*noise*noise, 0)))) / (max(p.mean.Brightness(), 0) + 16)
}

// Within sameDistance two patches show the same thing. Beyond movedDistance something has moved, and a counter that comes or goes makes more than counterDistance.
const sameDistance, movedDistance, counterDistance = 0.04, 0.075, 0.065

// patchPairs are the points of the patchGrid that lie side by side.
var patchPairs = func() (pairs [][2]int) {
	for i, point := range patchGrid {
		for j := range i {
			if point.Distance(patchGrid[j]) < 0.36 {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}()

// likeness is the share of a bare spot's edges that a patch has, whatever the light. It leaves out the side nearer the camera, which a tall
// counter on the next spot may hide. A counter on this spot always hides the rest, even if it is well off centre.
func (p *patch) likeness(bare *patch, at *places) float32 {
	const shift, radius, leastEdge, leastEdges = 0.4, 0.6, 0.1, 8
	middle := scaled(at.lean, shift*min(at.slant, 1))
	step := func(of *patch, pair [2]int) float32 {
		return logarithm(of.colours[pair[0]].Brightness()) - logarithm(of.colours[pair[1]].Brightness())
	}
	var shown, edges float32
	for _, pair := range patchPairs {
		if edge := step(bare, pair); plane.Abs(edge) > leastEdge && max(patchGrid[pair[0]].Distance(middle), patchGrid[pair[1]].Distance(middle)) < radius {
			shown, edges = shown+min(max(step(p, pair)/edge, -1), 1), edges+1
		}
	}
	if edges < leastEdges {
		return notBare
	}
	return shown / edges
}

// A spot whose likeness to its bare self is above surelyBare or likelyBare is empty, and one below notBare is not.
const surelyBare, likelyBare, notBare = 0.78, 0.7, 0.56

// view is a frame in which the board's place is known.
type view struct {
	picture *plane.Picture
	places  *places
	patches [pegs.HoleCount]patch
	// light is the mean of the patches' means.
	light tone
}

// viewOf takes wider patches where there is room, as the top of a peg leans away from its hole.
func viewOf(picture *plane.Picture, at *places, pitch float64) *view {
	radius := max(1.2, 0.4*pitch)
	v := &view{picture: picture, places: at}
	for hole := range v.patches {
		p := &v.patches[hole]
		for i, point := range patchGrid {
			p.colours[i] = colourAt(picture, &at.spots[hole], scaled(point, radius), radius/13)
			for channel, level := range p.colours[i] {
				p.mean[channel] += level / patchPoints
			}
		}
		v.light = v.light.plus(toneOf(p.mean), 1.0/pegs.HoleCount)
	}
	return v
}
