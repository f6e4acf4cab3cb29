package boardrenders

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/pegwarden/pegwarden/internal/paperboard"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Colour is an amount of red, green and blue light, or the share of each that a surface gives back.
type Colour [3]float32

var linear = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(math.Pow(float64(i)/255, 2.2))
	}
	return table
}()

func rgb(hex uint32) Colour {
	return Colour{linear[hex>>16&255], linear[hex>>8&255], linear[hex&255]}
}

func (c Colour) times(d Colour) Colour { return Colour{c[0] * d[0], c[1] * d[1], c[2] * d[2]} }

func (c Colour) scaled(by float64) Colour {
	return Colour{c[0] * float32(by), c[1] * float32(by), c[2] * float32(by)}
}

func (c Colour) towards(d Colour, share float32) Colour {
	return Colour{c[0] + (d[0]-c[0])*share, c[1] + (d[1]-c[1])*share, c[2] + (d[2]-c[2])*share}
}

// sheet is a piece of A4 paper, with the page in the middle of it.
var sheet = paperboard.Box{Left: -105, Top: -118, Width: 210, Height: 296}

// Print is the page on paper, at 4, 2 and 1 samples to the millimetre.
type Print [3]texture

type texture struct {
	width, height int
	fineness      float64
	colours       []Colour
}

// NewPrint prints a picture of exactly paperboard.Page, such as a browser's, with ink that is never quite black.
func NewPrint(page image.Image, grey bool) *Print {
	bounds := page.Bounds()
	return printWith(grey, func(p paperboard.Point) color.Color {
		return page.At(bounds.Min.X+int((p.X-paperboard.Page.Left)/paperboard.Page.Width*float64(bounds.Dx())),
			bounds.Min.Y+int((p.Y-paperboard.Page.Top)/paperboard.Page.Height*float64(bounds.Dy())))
	})
}

var (
	inColour = sync.OnceValue(func() *Print { return PrintedWith(paperboard.Codes[paperboard.Version-1], false) })
	inGrey   = sync.OnceValue(func() *Print { return PrintedWith(paperboard.Codes[paperboard.Version-1], true) })
)

// Printed returns the page as its geometry describes it, without its words.
func Printed(grey bool) *Print {
	if grey {
		return inGrey()
	}
	return inColour()
}

// PrintedWith is Printed with other markers.
func PrintedWith(codes [paperboard.Markers]paperboard.Code, grey bool) *Print {
	var spots [pegs.HoleCount]paperboard.Point
	for hole := range spots {
		spots[hole] = paperboard.Spot(hole)
	}
	return printWith(grey, func(p paperboard.Point) color.Color {
		if math.Hypot(p.X, p.Y) < paperboard.TabOuter {
			return wheelInk(p, &spots)
		}
		for marker, code := range codes {
			if box := paperboard.Marker(marker); within(box, p, 0) && !code.White(int((p.Y-box.Top)/paperboard.CellSide), int((p.X-box.Left)/paperboard.CellSide)) {
				return &paperboard.Black
			}
		}
		if within(paperboard.Tray, p, -0.4) && !within(paperboard.Tray, p, 0.4) {
			return &paperboard.Black
		}
		return color.White
	})
}

func within(b paperboard.Box, p paperboard.Point, inset float64) bool {
	return p.X >= b.Left+inset && p.X < b.Left+b.Width-inset && p.Y >= b.Top+inset && p.Y < b.Top+b.Height-inset
}

// sixth returns which sixth of a turn a point is in, its distance from the origin, and its angle in radians from the middle of that sixth.
func sixth(x, y float64) (which int, radius, angle float64) {
	angle = math.Atan2(x, -y) + 2*math.Pi
	which = int(angle/(math.Pi/3) + 0.5)
	return which % 6, math.Sqrt(x*x + y*y), math.Abs(angle - float64(which)*math.Pi/3)
}

func wheelInk(p paperboard.Point, spots *[pegs.HoleCount]paperboard.Point) color.Color {
	domain, radius, angle := sixth(p.X, p.Y)
	ink := &paperboard.Inks[domain]
	switch {
	case radius > paperboard.RimOuter && angle > paperboard.TabAngle*math.Pi/180:
		return color.White
	case radius > paperboard.RimInner, radius < paperboard.HubRadius/2:
		return ink
	case math.Abs(radius-paperboard.HubRadius) < paperboard.BorderWidth/2, radius > paperboard.HubRadius && (math.Pi/6-angle)*radius < paperboard.BorderWidth/2:
		return &paperboard.Black
	}
	for _, spot := range spots[domain*pegs.HolesPerDomain:][:pegs.HolesPerDomain] {
		if x, y := p.X-spot.X, p.Y-spot.Y; x*x+y*y < paperboard.SpotRadius*paperboard.SpotRadius {
			_, radius, angle := sixth(x, y)
			aside, along := math.Sincos(angle)
			const middle, arc = (paperboard.PetalStart + paperboard.PetalEnd) / 2, paperboard.PetalArcRadius
			if math.Hypot(along*radius-middle, aside*radius+arc-paperboard.PetalHalfWidth) > arc {
				return ink
			}
		}
	}
	return color.White
}

func printWith(grey bool, inkAt func(paperboard.Point) color.Color) *Print {
	const fineness, blackest, whitest = 4, 0.04, 0.85
	fine := texture{width: int(sheet.Width) * fineness, height: int(sheet.Height) * fineness, fineness: fineness}
	fine.colours = make([]Colour, fine.width*fine.height)
	for i := range fine.colours {
		p := paperboard.Point{X: sheet.Left + (float64(i%fine.width)+0.5)/fineness, Y: sheet.Top + (float64(i/fine.width)+0.5)/fineness}
		r, g, b := uint32(0xffff), uint32(0xffff), uint32(0xffff)
		if within(paperboard.Page, p, 0) {
			r, g, b, _ = inkAt(p).RGBA()
		}
		if grey {
			r = (299*r + 587*g + 114*b) / 1000
			g, b = r, r
		}
		for channel, level := range [3]uint32{r, g, b} {
			fine.colours[i][channel] = blackest + (whitest-blackest)*linear[level>>8]
		}
	}
	half := fine.halved()
	return &Print{fine, half, half.halved()}
}

func (t *texture) halved() texture {
	half := texture{t.width / 2, t.height / 2, t.fineness / 2, make([]Colour, t.width*t.height/4)}
	for i := range half.colours {
		half.colours[i] = t.at(sheet.Left+(float64(i%half.width)+0.5)/half.fineness, sheet.Top+(float64(i/half.width)+0.5)/half.fineness)
	}
	return half
}

func (t *texture) at(x, y float64) Colour {
	x, y = (x-sheet.Left)*t.fineness-0.5, (y-sheet.Top)*t.fineness-0.5
	column, row := min(int(x), t.width-2), min(int(y), t.height-2)
	i, across := row*t.width+column, float32(x)-float32(column)
	return t.colours[i].towards(t.colours[i+1], across).towards(t.colours[i+t.width].towards(t.colours[i+t.width+1], across), float32(y)-float32(row))
}
