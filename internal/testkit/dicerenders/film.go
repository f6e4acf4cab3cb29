package dicerenders

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Spot is a place or a step on the film's table, in the pixels of a picture 1280 by 720.
type Spot struct{ X, Y float64 }

func (s Spot) plus(t Spot) Spot              { return Spot{s.X + t.X, s.Y + t.Y} }
func (s Spot) minus(t Spot) Spot             { return Spot{s.X - t.X, s.Y - t.Y} }
func (s Spot) times(k float64) Spot          { return Spot{s.X * k, s.Y * k} }
func (s Spot) to(t Spot) float64             { return math.Hypot(s.X-t.X, s.Y-t.Y) }
func (s Spot) toward(t Spot, k float64) Spot { return s.plus(t.minus(s).times(k)) }

func heading(angle float64) Spot { return Spot{math.Cos(angle), math.Sin(angle)} }

// DieEdge is the size of a film's dice.
const DieEdge = 64

var middle = Spot{640, 360}

// Die is a die in a shot.
type Die struct {
	Spot
	Face  int
	Black bool
	// Tumbling is true while no face is up, and Blur is how far it moves while the shutter is open.
	Tumbling bool
	Blur     Spot
	turn     float64
}

// hand is the middle of a palm, and the way to its elbow. One that points has a single finger out.
type hand struct {
	palm     Spot
	angle    float64
	pointing bool
	skin     [3]float64
}

// Shot is one frame of a film, before it is drawn.
type Shot struct {
	At   time.Duration
	Dice []Die
	hand *hand
	// light multiplies each channel.
	light [3]float64
	// camera and bowl are how far each has moved, and roll is how far the camera has turned.
	camera, bowl Spot
	roll         float64
	grain        int
	restless     bool
}

// Act is something that was done at the table.
type Act struct {
	Name string
	// From is when it began, and Rest is the time of the first frame after it.
	From, Rest time.Duration
	// Faces is what it threw, sorted, or nil if it was no throw.
	Faces []int
	// Doubtful is true if no camera could know whether those faces were thrown.
	Doubtful bool
}

// Film is a seeded video of a bowl, which grows as acts are added. It is drawn from renders, and needs no POV-Ray.
type Film struct {
	Shots []Shot
	Acts  []Act
	// Wobble is how far a hand-held camera strays, in pixels.
	Wobble float64
	// Restless has a player fidget at the picture's edge, under a lamp that flickers.
	Restless bool

	random *rand.Rand
	step   time.Duration
	now    Shot
	skin   [3]float64
}

// NewFilm begins a film of an empty bowl.
func NewFilm(seed uint64, framesASecond int) *Film {
	f := &Film{random: rand.New(rand.NewPCG(seed, 13)), step: time.Second / time.Duration(framesASecond)}
	f.now.light = [3]float64{1, 1, 1}
	f.skin = [][3]float64{{232, 184, 158}, {196, 140, 104}, {120, 78, 56}}[f.random.IntN(3)]
	return f
}

func (f *Film) between(low, high float64) float64 { return low + (high-low)*f.random.Float64() }

func (f *Film) anyWay() float64 { return f.between(0, 2*math.Pi) }

// shoot adds the frames of so many seconds. pose is given how far through them each is, and changes the scene for good.
func (f *Film) shoot(seconds float64, pose func(share float64)) {
	for at := f.random.Float64() * f.step.Seconds(); at < seconds; at += f.step.Seconds() {
		pose(at / seconds)
		shot, t := f.now, f.now.At.Seconds()
		shot.Dice, shot.grain = slices.Clone(shot.Dice), f.random.Int()
		shot.camera = shot.camera.plus(Spot{math.Sin(2.1*t) + 0.3*math.Sin(11*t), math.Sin(1.7*t+1) + 0.3*math.Sin(13*t)}.times(f.Wobble))
		shot.roll = f.Wobble * 0.001 * math.Sin(1.3*t)
		shot.restless = f.Restless
		f.Shots = append(f.Shots, shot)
		f.now.At += f.step
	}
	pose(1)
}

// Wait lets the scene rest.
func (f *Film) Wait(seconds float64) { f.shoot(seconds, func(float64) {}) }

// Lying counts the dice in the bowl.
func (f *Film) Lying() int { return len(f.now.Dice) }

// act notes what some steps did.
func (f *Film) act(name string, doubtful bool, steps func() (thrown []Die)) {
	act := Act{Name: name, From: f.now.At, Doubtful: doubtful}
	for _, die := range steps() {
		act.Faces = append(act.Faces, die.Face)
	}
	slices.Sort(act.Faces)
	act.Rest = f.now.At
	f.Acts = append(f.Acts, act)
}

// isFree reports whether a die can lie at a place, leaving out one of those in the bowl.
func (f *Film) isFree(place Spot, except int) bool {
	for i, die := range f.now.Dice {
		if i != except && die.to(place) < 1.45*DieEdge {
			return false
		}
	}
	return place.to(middle.plus(f.now.bowl)) < 235
}

// near finds a free place for a die, so far from another. With no room there, it gives that other.
func (f *Film) near(from Spot, least, most float64, except int) Spot {
	for range 200 {
		if place := from.plus(heading(f.anyWay()).times(f.between(least, most))); f.isFree(place, except) {
			return place
		}
	}
	return from
}

// Lay puts dice in the bowl at once, and returns them.
func (f *Film) Lay(count int, black bool) []Die {
	for range count {
		f.now.Dice = append(f.now.Dice, Die{Spot: f.near(middle, 0, 240, -1), Face: 1 + f.random.IntN(6), Black: black, turn: f.anyWay()})
	}
	return slices.Clone(f.now.Dice[len(f.now.Dice)-count:])
}

// moveHand slides the hand along its arm, from one distance off a place to another.
func (f *Film) moveHand(h hand, from, to, share float64) {
	eased := share * share * (3 - 2*share)
	h.palm = h.palm.plus(heading(h.angle).times(from + (to-from)*eased))
	if f.now.hand = &h; share == 1 && to == outOfSight {
		f.now.hand = nil
	}
}

const outOfSight = 950

// reach brings a hand in over a place, does something there, and takes it out again.
func (f *Film) reach(h hand, there func()) {
	f.shoot(f.between(0.35, 0.6), func(share float64) { f.moveHand(h, outOfSight, 0, share) })
	there()
	f.shoot(f.between(0.35, 0.6), func(share float64) { f.moveHand(h, 0, outOfSight, share) })
}

func (f *Film) handOver(place Spot) hand { return hand{palm: place, angle: f.anyWay(), skin: f.skin} }

func (f *Film) fingerOn(place Spot) hand {
	h := f.handOver(place)
	h.palm, h.pointing = place.plus(heading(h.angle).times(fingerReach+20)), true
	return h
}

// IsLike reports whether two shots differ only by the sensor's noise.
func (s Shot) IsLike(other Shot) bool {
	sameHand := s.hand == other.hand || s.hand != nil && other.hand != nil && *s.hand == *other.hand
	return sameHand && !s.restless && slices.Equal(s.Dice, other.Dice) && s.light == other.light && s.camera == other.camera && s.bowl == other.bowl
}
