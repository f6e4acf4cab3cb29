// Package paperboard is the geometry of the printed Six Gods board that a camera can read. The drawing and the finder both take it from here.
//
// Lengths are in millimetres, from the middle of the wheel of spots, with y running down the page and Grenth at the top.
//
// People keep what they have printed, so nothing that the finder relies on may change: the spots, their flowers, and the markers.
// A different page needs the next Version's markers, and the finder must go on reading this one.
package paperboard

import (
	"image/color"
	"math"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Point is a place on the page.
type Point struct{ X, Y float64 }

// Box is an upright rectangle on the page.
type Box struct{ Left, Top, Width, Height float64 }

// Page is all that is printed. With margins of 12 mm it fits both A4, which is the narrower, and Letter, which is the shorter.
var Page = Box{-93, -97, 186, 254}

// Tray is where dice are put for the camera.
var Tray = Box{-63, 102, 126, 48}

// The wheel, from its middle outwards. Each domain's name is on a tab, which stands out from the rim.
const (
	HubRadius   = 10.5
	SpotRadius  = 11
	RimInner    = 89.5
	RimOuter    = 92
	TabOuter    = 96.6
	TabAngle    = 14 // either side of the domain's middle, in degrees
	BorderWidth = 0.8
	DomainAngle = 360 / pegs.Gods
)

// A spot is a disc of ink with a white flower in it. Whatever its colour, a counter hides the flower, which a plain tone could not promise.
// The first petal points away from the hub along the domain's middle. Each is a lens between two distances from the middle of the spot.
const (
	Petals         = 6
	PetalStart     = 2.4
	PetalEnd       = 10.4
	PetalHalfWidth = 1.8
)

// Black is the ink of the markers and the borders.
var Black = color.RGBA{0x14, 0x10, 0x0c, 0xff}

// Inks are the gods' colours, each darkened to about the same tone, so that a grey print is as easy to read as a coloured one.
var Inks = [pegs.Gods]color.RGBA{
	pegs.Grenth:    {0x27, 0x80, 0x4b, 0xff},
	pegs.Kormir:    {0xc0, 0x58, 0x0c, 0xff},
	pegs.Balthazar: {0xb8, 0x2f, 0x35, 0xff},
	pegs.Melandru:  {0x92, 0x76, 0x08, 0xff},
	pegs.Lyssa:     {0x80, 0x4b, 0xb0, 0xff},
	pegs.Dwayna:    {0x2b, 0x70, 0xbd, 0xff},
}

// spotPlaces are in rows from the hub, each row clockwise, as the wired board's holes are. No two spots are nearer than 26 mm, middle to middle.
var spotPlaces = [pegs.HolesPerDomain]struct{ radius, angle float64 }{
	{26, 0}, {50.5, -15}, {50.5, 15}, {76, -20}, {76, 0}, {76, 20},
}

// Polar returns the point at a distance from the hub, and an angle in degrees clockwise from the middle of a domain.
func Polar(domain pegs.God, radius, angle float64) Point {
	sin, cos := math.Sincos((float64(domain)*DomainAngle + angle) * math.Pi / 180)
	return Point{radius * sin, -radius * cos}
}

// Spot returns the middle of the spot that stands for a hole of the wired board.
func Spot(hole int) Point {
	place := spotPlaces[hole%pegs.HolesPerDomain]
	return Polar(pegs.DomainOf(hole), place.radius, place.angle)
}

// PetalDirection returns a step of 1 mm along a petal, which is the same on every spot. Half way between two numbers is the ink between two petals.
func PetalDirection(petal float64) Point { return Polar(0, 1, petal*360/Petals) }

// PetalArcRadius is the radius of the two arcs that outline a petal.
const PetalArcRadius = ((PetalEnd-PetalStart)*(PetalEnd-PetalStart)/4 + PetalHalfWidth*PetalHalfWidth) / (2 * PetalHalfWidth)
