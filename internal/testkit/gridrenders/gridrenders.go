// Package gridrenders draws players' own boards through a slanted camera, by casting rays: a go board whose stones touch,
// and a board of six coloured domains whose pegs are shades of each domain's colour. The board reader's training does not use it.
package gridrenders

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
)

type vector struct{ x, y, z float64 }

func (a vector) plus(b vector, times float64) vector {
	return vector{a.x + b.x*times, a.y + b.y*times, a.z + b.z*times}
}
func (a vector) dot(b vector) float64    { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) scaled(k float64) vector { return vector{}.plus(a, k) }
func (a vector) unit() vector            { return a.scaled(1 / math.Sqrt(a.dot(a))) }

// Scene is a board of side 1, with its middle at the origin.
type Scene struct {
	// Rows is how many spots there are each way. Domains needs 6.
	Rows    int
	Domains bool
	// Spots has l, d or a full stop for each.
	Spots string
	// Width is the picture's. Its height is three quarters of that.
	Width int
	// Tilt is the camera's, from straight above, and Turn is the board's. Both are in degrees.
	Tilt, Turn float64
	// Right and Down shift the board. Dimming darkens the picture, and Warmth reddens it.
	Right, Down, Dimming, Warmth float64
	// Hand reaches in from the near edge, with its shadow.
	Hand bool
	// Seed decides how untidily the counters lie, and the noise.
	Seed uint64
}

// Position fills about a share of the spots, at random. Positions with one seed and growing shares are like the stages of a game.
func Position(seed uint64, rows int, share float64) string {
	random, spots := rand.New(rand.NewPCG(seed, 1)), bytes.Repeat([]byte("."), rows*rows)
	for i := range spots {
		if kind := "ld"[random.IntN(2)]; random.Float64() < share {
			spots[i] = kind
		}
	}
	return string(spots)
}

func (s *Scene) pitch() float64 { return 1 / float64(s.Rows) }

// size is a counter's radius, and half its height.
func (s *Scene) size() (radius, height float64) {
	if s.Domains {
		return 0.27 * s.pitch(), 0.25 * s.pitch()
	}
	return 0.49 * s.pitch(), 0.2 * s.pitch()
}

func (s *Scene) camera() (eye, right, down, forward vector) {
	tiltSin, tiltCos := math.Sincos(s.Tilt * math.Pi / 180)
	sin, cos := math.Sincos(s.Turn * math.Pi / 180)
	right, near := vector{cos, -sin, 0}, vector{sin, cos, 0}
	forward, down = vector{z: -tiltCos}.plus(near, -tiltSin), vector{z: -tiltSin}.plus(near, tiltCos)
	return forward.scaled(-2.4).plus(right, -s.Right).plus(near, -s.Down), right, down, forward
}

func (s *Scene) focus() float64 { return 1.4 * float64(s.Width) }

// Layout is the scene's layout file. Each corner is out by up to some pixels each way.
func (s Scene) Layout(roughness float64) []byte {
	random := rand.New(rand.NewPCG(s.Seed, 2))
	eye, right, down, forward := s.camera()
	var corners, spots [][2]float64
	for _, corner := range []vector{{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}} {
		to := corner.plus(eye, -1)
		to = to.scaled(s.focus() / to.dot(forward))
		corners = append(corners, [2]float64{
			math.Round(float64(s.Width)/2 + to.dot(right) + roughness*(2*random.Float64()-1)),
			math.Round(float64(s.Width)*3/8 + to.dot(down) + roughness*(2*random.Float64()-1)),
		})
	}
	for i := range s.Rows * s.Rows {
		spots = append(spots, [2]float64{(float64(i%s.Rows) + 0.5) * s.pitch(), (float64(i/s.Rows) + 0.5) * s.pitch()})
	}
	radius, _ := s.size()
	file, err := json.Marshal(map[string]any{"corners": corners, "spots": spots, "radius": radius})
	if err != nil {
		panic(err)
	}
	return file
}

// JPEG is the scene's picture.
func (s Scene) JPEG() []byte {
	random := rand.New(rand.NewPCG(s.Seed, 3))
	radius, height := s.size()
	middles := make([]vector, len(s.Spots))
	for i := range middles {
		middles[i] = vector{(float64(i%s.Rows)+0.5)*s.pitch() - 0.5, (float64(i/s.Rows)+0.5)*s.pitch() - 0.5, height}.
			plus(vector{random.NormFloat64(), random.NormFloat64(), 0}, 0.12*radius)
	}
	eye, right, down, forward := s.camera()
	out := image.NewRGBA(image.Rect(0, 0, s.Width, s.Width*3/4))
	for i := range s.Width * out.Rect.Dy() {
		var sum vector
		for _, part := range [][2]float64{{0.17, 0.5}, {0.5, 0.17}, {0.83, 0.83}} {
			x, y := float64(i%s.Width-s.Width/2)+part[0], float64(i/s.Width-out.Rect.Dy()/2)+part[1]
			sum = sum.plus(s.trace(eye, forward.scaled(s.focus()).plus(right, x).plus(down, y).unit(), middles), (1-s.Dimming)/3)
		}
		noise := random.NormFloat64() * 3
		level := func(value float64) uint8 { return uint8(min(max(value+noise, 0), 255)) }
		out.SetRGBA(i%s.Width, i/s.Width, color.RGBA{level(sum.x * (1 + s.Warmth)), level(sum.y), level(sum.z * (1 - s.Warmth)), 255})
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, out, &jpeg.Options{Quality: 65}); err != nil {
		panic(err)
	}
	return file.Bytes()
}

var (
	lamp    = vector{-0.5, -0.3, 0.8}.unit()
	domains = [6]vector{{190, 60, 50}, {60, 90, 180}, {205, 185, 70}, {70, 150, 80}, {130, 75, 160}, {140, 140, 140}}
)

func (s *Scene) cell(at vector) (column, row int) {
	return int(math.Floor((at.x + 0.5) / s.pitch())), int(math.Floor((at.y + 0.5) / s.pitch()))
}

// hit finds the first counter along a ray, or gives -1.
func (s *Scene) hit(from, ray vector, middles []vector) (spot int, normal vector) {
	radius, height := s.size()
	column, row := s.cell(from.plus(ray, (height-from.z)/ray.z))
	squash := func(v vector) vector { return vector{v.x / radius, v.y / radius, v.z / height} }
	spot, nearest, along := -1, math.Inf(1), squash(ray)
	for y := max(row-1, 0); y <= min(row+1, s.Rows-1); y++ {
		for x := max(column-1, 0); x <= min(column+1, s.Rows-1); x++ {
			if i := y*s.Rows + x; s.Spots[i] != '.' {
				start := squash(from.plus(middles[i], -1))
				a, b := along.dot(along), start.dot(along)
				if square := b*b - a*(start.dot(start)-1); square > 0 && (-b-math.Sqrt(square))/a < nearest {
					spot, nearest = i, (-b-math.Sqrt(square))/a
					normal = squash(start.plus(along, nearest)).unit()
				}
			}
		}
	}
	return spot, normal
}

// inHand is how deep within the hand a ray passes, up to 1. The hand is an arm and four fingers, a little above the board.
func (s *Scene) inHand(from, ray vector) (depth float64) {
	if !s.Hand {
		return 0
	}
	at := from.plus(ray, (0.12-from.z)/ray.z)
	depth = 1 - math.Hypot(at.x-0.1, min(at.y-0.35, 0))/0.11
	for finger := range 4 {
		depth = max(depth, 1-math.Hypot(at.x-0.025-0.05*float64(finger), min(at.y-0.1-0.03*math.Abs(float64(finger)-1.3), 0))/0.024)
	}
	return depth
}

func (s *Scene) trace(eye, ray vector, middles []vector) vector {
	if depth := s.inHand(eye, ray); depth > 0 {
		return vector{215, 160, 130}.scaled(0.65 + 0.35*math.Sqrt(depth))
	}
	at := eye.plus(ray, -eye.z/ray.z)
	light := 1 - 0.2*at.x
	if s.inHand(at, lamp) > 0 {
		light *= 0.65
	}
	spot, normal := s.hit(eye, ray, middles)
	if spot < 0 {
		if shading, _ := s.hit(at, lamp, middles); shading >= 0 {
			light *= 0.65
		}
		return s.surface(at).scaled(light)
	}
	paint := map[byte]vector{'l': {228, 226, 215}, 'd': {32, 32, 36}}[s.Spots[spot]]
	if s.Domains {
		own := domains[spot/18*3+spot%6/2]
		if paint = own.scaled(0.5); s.Spots[spot] == 'l' {
			paint = own.scaled(0.5).plus(vector{255, 255, 255}, 0.5)
		}
	}
	glint := math.Pow(max(normal.dot(lamp.plus(ray, -1).unit()), 0), 60)
	return paint.scaled(light*(0.6+0.45*max(normal.dot(lamp), 0))).plus(vector{110, 110, 110}, glint)
}

func (s *Scene) surface(at vector) vector {
	column, row := s.cell(at)
	u, v := (at.x+0.5)/s.pitch()-float64(column)-0.5, (at.y+0.5)/s.pitch()-float64(row)-0.5
	out, wood := max(math.Abs(at.x), math.Abs(at.y)), vector{205, 165, 105}.scaled(1+0.03*math.Sin(90*at.x+4*math.Sin(5*at.y)))
	switch {
	case out > 0.53:
		return vector{95, 85, 80}
	case s.Domains && out < 0.5 && u*u+v*v < 0.18*0.18:
		return domains[row/3*3+column/2].scaled(0.3)
	case s.Domains && out < 0.5:
		return domains[row/3*3+column/2]
	case !s.Domains && out < 0.5-0.47*s.pitch() && min(math.Abs(u), math.Abs(v)) < 0.03:
		return wood.scaled(0.25)
	}
	return wood
}
