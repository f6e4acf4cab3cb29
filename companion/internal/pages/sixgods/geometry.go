package sixgods

import (
	"fmt"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// The board is drawn round the origin, 360 units across, with Grenth at the top.
const (
	viewBox     = "-180 -180 360 360"
	hubRadius   = 22
	fieldRadius = 157
	nameRadius  = 168
	wedgeAngle  = 360 / pegs.Gods
)

// holePlaces are in rows from the centre, each row clockwise. No two are nearer than 43 units.
var holePlaces = [pegs.HolesPerDomain]struct{ radius, angle float64 }{
	{48, 0}, {91, -15}, {91, 15}, {134, -20}, {134, 0}, {134, 20},
}

// point takes an angle clockwise from the middle of a domain, in degrees.
func point(domain pegs.God, radius, angle float64) string {
	sin, cos := math.Sincos((float64(domain)*wedgeAngle + angle) * math.Pi / 180)
	return fmt.Sprintf("%g %g", math.Round(radius*sin*10)/10, math.Round(-radius*cos*10)/10)
}

// wedgePath outlines a domain from the hub out to a radius.
func wedgePath(domain pegs.God, radius float64) string {
	const edge = wedgeAngle / 2
	return fmt.Sprintf("M%sA%g %[2]g 0 0 1 %sL%sA%d %[5]d 0 0 0 %sz",
		point(domain, radius, -edge), radius, point(domain, radius, edge), point(domain, hubRadius, edge), hubRadius, point(domain, hubRadius, -edge))
}

// targetPaths outline what can be tapped of each domain, which takes in its name.
var targetPaths = sync.OnceValue(func() (paths [pegs.Gods]string) {
	for domain := range pegs.God(pegs.Gods) {
		paths[domain] = wedgePath(domain, fieldRadius+20)
	}
	return paths
})

func holeTransform(hole int) string {
	place := holePlaces[hole%pegs.HolesPerDomain]
	return "translate(" + point(pegs.DomainOf(hole), place.radius, place.angle) + ")"
}

// upsideDown is true of the domains in the lower half, whose names run the other way so as to be read.
func upsideDown(domain pegs.God) bool { return domain >= pegs.Balthazar && domain <= pegs.Lyssa }

func namePath(domain pegs.God) string {
	const halfTextHeight = 4.5
	radius, from, sweep := nameRadius-halfTextHeight, float64(-wedgeAngle/2), 1
	if upsideDown(domain) {
		radius, from, sweep = nameRadius+halfTextHeight, -from, 0
	}
	return fmt.Sprintf("M%sA%g %[2]g 0 0 %d %s", point(domain, radius, from), radius, sweep, point(domain, radius, -from))
}

// symbolTransform puts a symbol on the rim, before a god's name (end -1) or after it (end 1).
// Those beside a name from house rules stand as far apart as the rim allows, since its letters may be of any width.
func symbolTransform(domain pegs.God, name string, end float64) string {
	const degreesPerLetter, gap, mostLetters = 1.85, 5, 11
	letters := len(name)
	if name != domain.Title() {
		letters = mostLetters
	}
	turn := float64(domain) * wedgeAngle
	angle := end * (degreesPerLetter*float64(letters) + gap)
	if upsideDown(domain) {
		turn += 180
	}
	return fmt.Sprintf("translate(%s)rotate(%g)", point(domain, nameRadius, angle), math.Round(turn+angle))
}

// nameSize makes a long name that house rules have given a god smaller, so that it fits between the symbols on the rim.
func nameSize(domain pegs.God, name string) templ.Attributes {
	const fullSize = 8
	length := utf8.RuneCountInString(name)
	if name == domain.Title() || length <= fullSize {
		return nil
	}
	return templ.Attributes{"data-length": map[bool]string{false: "long", true: "longest"}[length > 11]}
}
