package dicerenders

import (
	"bytes"
	"image"
	"image/jpeg"
	_ "image/png" // image.Decode reads the formats that are imported.
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/image/draw"
)

const (
	filmWidth = 1280
	// The sheet of dice has a row of black and a row of white: six faces, and then four in mid-tumble.
	spriteCell, tumblingSprites = 112, 4
	bowlRadius                  = 415
	fingerReach                 = 250
)

// props is the bowl and the sheet of dice, at the scale of one width of picture.
type props struct{ bowl, dice *image.RGBA }

var propsByWidth sync.Map

func propsFor(width int) props {
	if made, found := propsByWidth.Load(width); found {
		return made.(props)
	}
	scaled := func(name string) *image.RGBA {
		whole, _, err := image.Decode(bytes.NewReader(read("props", name)))
		if err != nil {
			panic(err)
		}
		small := image.NewRGBA(image.Rectangle{Max: whole.Bounds().Max.Mul(width).Div(filmWidth)})
		draw.BiLinear.Scale(small, small.Rect, whole, whole.Bounds(), draw.Src, nil)
		return small
	}
	made := props{scaled("bowl.jpg"), scaled("dice.png")}
	propsByWidth.Store(width, made)
	return made
}

var grain = sync.OnceValue(func() []float64 {
	random, levels := rand.New(rand.NewPCG(1, 1)), make([]float64, 1<<16)
	for i := range levels {
		levels[i] = random.NormFloat64()
	}
	return levels
})

// sample gives the colour between pixels, and its alpha. Beyond the edges, they go on.
func sample(picture *image.RGBA, at Spot) (colour [4]float64) {
	x, y := min(max(at.X-0.5, 0), float64(picture.Rect.Dx())-1.001), min(max(at.Y-0.5, 0), float64(picture.Rect.Dy())-1.001)
	across, down := x-float64(int(x)), y-float64(int(y))
	above := picture.Pix[int(y)*picture.Stride+4*int(x):]
	below := above[picture.Stride:]
	for c := range colour {
		colour[c] = (float64(above[c])*(1-across)+float64(above[c+4])*across)*(1-down) + (float64(below[c])*(1-across)+float64(below[c+4])*across)*down
	}
	return colour
}

// Seen gives where a place on the table is in the shot's picture, if that is 1280 wide.
func (s Shot) Seen(place Spot) Spot {
	off := place.minus(middle).minus(s.camera)
	return middle.plus(Spot{off.X + s.roll*off.Y, off.Y - s.roll*off.X})
}

// Draw makes the shot's picture, 16 by 9, with a sensor's noise as it would be in a picture 1280 wide that was shrunk to this width.
func (s Shot) Draw(width int) *image.RGBA {
	set, scale, noise := propsFor(width), float64(width)/filmWidth, grain()
	picture := image.NewRGBA(set.bowl.Rect)
	limbs := s.hand.limbs()
	elbow := Spot{40 + 50*math.Sin(7*s.At.Seconds()), 600 + 40*math.Sin(5*s.At.Seconds())}
	for y := range picture.Rect.Dy() {
		flicker := 1.0
		if s.restless {
			flicker += 0.04 * math.Sin(float64(y)/scale/40+19*s.At.Seconds())
		}
		for x := range width {
			off := Spot{float64(x) + 0.5, float64(y) + 0.5}.times(1 / scale).minus(middle)
			place := middle.plus(s.camera).plus(Spot{off.X - s.roll*off.Y, off.Y + s.roll*off.X})
			colour := s.tableAt(place, set, scale)
			if s.hand != nil && limbs[0].depth(place) > -4.5 {
				s.hand.paint(&colour, limbs, place)
			}
			if s.restless && place.X < 200 && place.to(elbow) < 100 {
				colour = [4]float64{40, 60, 130}
			}
			pixel := picture.Pix[y*picture.Stride+4*x:][:4]
			for c, light := range s.light {
				speck := noise[(s.grain+3*(y*width+x)+c)&(len(noise)-1)] * 4 * scale
				pixel[c] = uint8(min(max(colour[c]*light*flicker+speck+0.5, 0), 255))
			}
			pixel[3] = 0xff
		}
	}
	return picture
}

// JPEG is Draw, as a camera would send it.
func (s Shot) JPEG(width int) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, s.Draw(width), &jpeg.Options{Quality: 80}) // a buffer takes every write
	return file.Bytes()
}

func (s Shot) tableAt(place Spot, set props, scale float64) [4]float64 {
	ground := place
	if off := place.minus(s.bowl).minus(middle); off.X*off.X+off.Y*off.Y < bowlRadius*bowlRadius {
		ground = place.minus(s.bowl)
	}
	colour := sample(set.bowl, ground.times(scale))
	for _, die := range s.Dice {
		if math.Abs(place.X-die.X) < 70+math.Abs(die.Blur.X) && math.Abs(place.Y-die.Y) < 70+math.Abs(die.Blur.Y) {
			die.paint(&colour, set.dice, scale, place)
		}
	}
	return colour
}

func (d Die) paint(colour *[4]float64, sheet *image.RGBA, scale float64, place Spot) {
	cell := Spot{float64(d.Face) - 0.5, 1.5}
	if d.Tumbling {
		cell.X = 6.5 + float64(d.Face%tumblingSprites)
	}
	if d.Black {
		cell.Y = 0.5
	}
	sin, cos := math.Sincos(d.turn)
	steps := 1 + int(d.Blur.to(Spot{})*scale/3)
	var sum [4]float64
	for step := range steps {
		off := place.minus(d.Spot).plus(d.Blur.times((float64(step)+0.5)/float64(steps) - 0.5))
		if off = (Spot{cos*off.X + sin*off.Y, cos*off.Y - sin*off.X}); max(math.Abs(off.X), math.Abs(off.Y)) < spriteCell/2-2 {
			for c, level := range sample(sheet, cell.times(spriteCell).plus(off).times(scale)) {
				sum[c] += level / float64(steps)
			}
		}
	}
	shade := 1 - 0.4*min(max((50-place.to(d.plus(Spot{14, 10})))/20, 0), 1)
	for c := range 3 {
		colour[c] = colour[c]*shade*(1-sum[3]/255) + sum[c]
	}
}

// limb is a rod with round ends.
type limb struct {
	from, to Spot
	radius   float64
}

// depth is how far inside it a place is, as a share of its radius. It is negative outside.
func (l limb) depth(place Spot) float64 {
	along, off := l.to.minus(l.from), place.minus(l.from)
	if share := (off.X*along.X + off.Y*along.Y) / (along.X*along.X + along.Y*along.Y); share > 1 {
		off = off.minus(along)
	} else if share > 0 {
		off = off.minus(along.times(share))
	}
	return 1 - math.Sqrt(off.X*off.X+off.Y*off.Y)/l.radius
}

func (h *hand) limbs() []limb {
	if h == nil {
		return nil
	}
	out := func(turn, length float64) Spot { return h.palm.plus(heading(h.angle + turn).times(length)) }
	limbs := []limb{{out(0, 60), out(0, 1500), 85}, {out(0, 30), out(math.Pi, 30), 120}, {h.palm, out(math.Pi, fingerReach), 28}}
	if !h.pointing {
		for _, turn := range []float64{-0.6, -0.3, 0.3, 1.2} {
			limbs = append(limbs, limb{h.palm, out(math.Pi+turn, fingerReach-50*math.Abs(turn)), 28})
		}
	}
	return limbs
}

func deepest(limbs []limb, place Spot) float64 {
	depth := math.Inf(-1)
	for _, l := range limbs {
		if next := l.depth(place); next > depth {
			depth = next
		}
	}
	return depth
}

func (h *hand) paint(colour *[4]float64, limbs []limb, place Spot) {
	depth := deepest(limbs, place)
	cover, shade := min(max(depth*8, 0), 1), 1.0
	if cover < 1 {
		shade -= 0.35 * min(max(deepest(limbs[:2], place.minus(Spot{70, 50}))*2+0.6, 0), 1)
	}
	for c, skin := range h.skin {
		colour[c] = colour[c]*shade*(1-cover) + skin*(0.65+0.35*math.Sqrt(max(depth, 0)))*cover
	}
}

// Visible lists the dice that no hand is over, with their places as Seen gives them.
func (s Shot) Visible() []Die {
	limbs := s.hand.limbs()
	dice := slices.DeleteFunc(slices.Clone(s.Dice), func(d Die) bool {
		return slices.ContainsFunc(limbs, func(l limb) bool { return l.depth(d.Spot) > -DieEdge*0.4/l.radius })
	})
	for i := range dice {
		dice[i].Spot = s.Seen(dice[i].Spot)
	}
	return dice
}
