// Package cascade has the dice reader's three learnt steps, each dearer than the last and run less often.
// Sift rates a spot as a pip. Locate says where a pip's die is. Examine reads that die's top face.
// train/learn.py defines the networks, and lays out their results as they are taken apart here.
package cascade

import (
	"cmp"
	"embed"
	"math"
	"slices"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/neural"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
)

//go:embed weights
var weights embed.FS

func network(name string) func() neural.Network {
	return sync.OnceValue(func() neural.Network {
		file, _ := weights.ReadFile("weights/" + name + ".bin")
		parsed, err := neural.Parse(file)
		if err != nil {
			panic("the built-in network " + name + " is damaged: " + err.Error())
		}
		return parsed
	})
}

var siftNetwork, locateNetwork = network("sift"), network("locate")

// Examine's network is a trunk with two heads: one names the face, and one marks its pips.
var trunkNetwork, faceNetwork, pipsNetwork = network("trunk"), network("face"), network("pips")

// Looker looks at one picture. It is not safe for concurrent use.
type Looker struct {
	*picture.Pyramid
	patch       []float32
	trunk, head neural.Workspace
}

// Place is the middle of a top face and the length of its edge, in pixels.
type Place struct{ X, Y, Size float64 }

// Distance is how far a point is from a place's middle, in its edges.
func (p Place) Distance(x, y float64) float64 { return math.Hypot(x-p.X, y-p.Y) / p.Size }

// SiftWindow shows a spot and the ring around it. Every spot is made dark, which halves what there is to learn.
func SiftWindow(spot picture.Spot) picture.Window {
	return picture.Window{X: spot.X, Y: spot.Y, Width: 8 * spot.Radius, Side: 11, Channels: 1, Negative: spot.Light}
}

// LocateWindow shows most of the die that a spot would be a pip of.
func LocateWindow(spot picture.Spot) picture.Window {
	return picture.Window{X: spot.X, Y: spot.Y, Width: 18 * spot.Radius, Side: 24, Channels: 3, Negative: spot.Light}
}

// ExamineWindow shows a die with its sides.
func ExamineWindow(place Place) picture.Window {
	return picture.Window{X: place.X, Y: place.Y, Width: 1.9 * place.Size, Side: 40, Channels: 3}
}

// PipRadii is the usual length of a die's edge, in the radii of its pips.
const PipRadii = 10

func (l *Looker) run(network neural.Network, window picture.Window) []float32 {
	l.patch = l.Patch(window, l.patch)
	return l.trunk.Run(network, l.patch, window.Side)
}

func probability(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }

// These bound the work on a speckled picture, and on a plain one keep its grain out.
const (
	faintestPip      = 0.1
	spotsInMegapixel = 3000
)

// Allowance scales a limit for one megapixel to the picture. A small picture has the whole of it.
func (l *Looker) Allowance(inMegapixel int) int {
	return inMegapixel * max(l.Width*l.Height/1000, 1000) / 1000
}

// StrongSpots lists the spots that are worth sifting.
func (l *Looker) StrongSpots() []picture.Spot {
	spots := slices.DeleteFunc(l.Spots(), func(spot picture.Spot) bool { return spot.Strength < faintestPip })
	if most := l.Allowance(spotsInMegapixel); len(spots) > most {
		slices.SortFunc(spots, func(a, b picture.Spot) int { return cmp.Compare(b.Strength, a.Strength) })
		return spots[:most]
	}
	return spots
}

// Pip is a spot, with the chance that it is a pip.
type Pip struct {
	picture.Spot
	Chance float64
}

// Sift lists the spots that have at least some chance of being pips, the likeliest first.
func (l *Looker) Sift(least float64) (pips []Pip) {
	for _, spot := range l.StrongSpots() {
		if chance := probability(l.run(siftNetwork(), SiftWindow(spot))[0]); chance >= least {
			pips = append(pips, Pip{spot, chance})
		}
	}
	slices.SortFunc(pips, func(a, b Pip) int { return cmp.Compare(b.Chance, a.Chance) })
	return pips
}

// Locate returns the chance that a spot is on a die, and where that die's top face would be.
func (l *Looker) Locate(spot picture.Spot) (float64, Place) {
	result := l.run(locateNetwork(), LocateWindow(spot))
	return probability(result[0]), Place{spot.X, spot.Y, PipRadii * spot.Radius}.moved(result[1], result[2], result[3])
}

func (p Place) moved(right, down, logGrowth float32) Place {
	return Place{p.X + float64(right)*p.Size, p.Y + float64(down)*p.Size, p.Size * math.Exp(float64(logGrowth))}
}

// The kinds of thing that Examine tells apart, besides the faces 1 to 6.
const (
	NotADie = 0
	// Unreadable is a die whose top face is partly hidden, or has no pips.
	Unreadable = 7
)

// unreadableRarity, in log-odds, is how much rarer such dice are on a table than in the scenes that were learnt from.
const unreadableRarity = 2

// TiltUnit is the angle, in degrees, that the network counts tilt in.
const TiltUnit = 45

// Opinion is what one look at a place shows.
type Opinion struct {
	// Chances has that of each kind.
	Chances [Unreadable + 1]float64
	// Place is a better idea of where the top face is.
	Place Place
	// Tilt is how far from straight on the face is seen, in degrees.
	Tilt float64
	// Black is the chance that the die is darker than its pips.
	Black float64
	// Pips are those of the top face, in edges from its middle.
	Pips []Point
}

// Point is a place on a face.
type Point struct{ X, Y float64 }

// Examine looks at a place. A look in a mirror, or at the negative, makes other mistakes than a plain one, so it is a second opinion.
func (l *Looker) Examine(place Place, mirrored, negative bool) (opinion Opinion) {
	window, right := ExamineWindow(place), float32(1)
	if window.Mirrored, window.Negative = mirrored, negative; mirrored {
		right = -1
	}
	features := l.run(trunkNetwork(), window)
	result := l.head.Run(faceNetwork(), features, window.Side/4)
	kinds, rest := result[:len(opinion.Chances)], result[len(opinion.Chances):]
	kinds[Unreadable] -= unreadableRarity
	highest, total := slices.Max(kinds), 0.0
	for kind, score := range kinds {
		opinion.Chances[kind] = math.Exp(float64(score - highest))
		total += opinion.Chances[kind]
	}
	for kind := range opinion.Chances {
		opinion.Chances[kind] /= total
	}
	opinion.Place, opinion.Tilt, opinion.Black = place.moved(rest[0]*right, rest[1], rest[2]), float64(rest[3])*TiltUnit, probability(rest[4])
	if negative {
		opinion.Black = 1 - opinion.Black
	}
	if opinion.Chances[NotADie] > 0.9 {
		return opinion
	}
	for _, peak := range peaks(l.head.Run(pipsNetwork(), features, window.Side/4), window.Side/2) {
		x, y := window.X+peak.X*window.Width*float64(right), window.Y+peak.Y*window.Width
		opinion.Pips = append(opinion.Pips, Point{(x - opinion.Place.X) / opinion.Place.Size, (y - opinion.Place.Y) / opinion.Place.Size})
	}
	return opinion
}

// peaks finds the summits of a map of pips, from -0.5 to 0.5. Each pixel of the network's result holds two by two cells of the map.
func peaks(scores []float32, side int) (found []Point) {
	at := func(x, y int) float32 { return scores[(y/2*side/2+x/2)*4+y%2*2+x%2] }
	for y := 1; y < side-1; y++ {
		for x := 1; x < side-1; x++ {
			isPeak := at(x, y) > -0.6
			var total, right, down float64
			for cell := 0; cell < 9 && isPeak; cell++ {
				dx, dy := cell%3-1, cell/3-1
				score := at(x+dx, y+dy)
				isPeak = score < at(x, y) || score == at(x, y) && cell >= 4
				weight := probability(score)
				total, right, down = total+weight, right+weight*float64(dx), down+weight*float64(dy)
			}
			if isPeak {
				found = append(found, Point{(float64(x)+0.5+right/total)/float64(side) - 0.5, (float64(y)+0.5+down/total)/float64(side) - 0.5})
			}
		}
	}
	return found
}
