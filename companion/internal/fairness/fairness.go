// Package fairness says whether dice have rolled as fair ones would, by Pearson's chi-squared test.
package fairness

// Sizes of the counts.
const (
	Faces = 6
	// Pairs is the number of throws of two dice, order aside.
	Pairs = 21
)

// Verdict is what the counts show.
type Verdict int

// The verdicts. Fair dice are called Suspect about once in a hundred looks.
const (
	TooFew Verdict = iota
	Fair
	Suspect
)

const (
	// EnoughFaces gives each face an expected count of ten. With fewer, only absurd dice could be caught.
	EnoughFaces = 60
	// enoughPairs gives each double an expected count of five, the usual least for this test.
	enoughPairs = 180
)

// Upper critical values of chi-squared. Two dice are tested in two ways, so each way has half of the 1%.
const (
	facesAtOnePercent  = 15.086 // 5 degrees of freedom
	facesAtHalfPercent = 16.750
	pairsAtHalfPercent = 39.997 // 20 degrees of freedom
)

// Counts is the throws of one die, or of one pair of dice.
type Counts struct {
	Throws int
	// ByFace counts every die's faces, from 1.
	ByFace [Faces]int
	// ByPair counts throws of two dice, in the order of Pair.
	ByPair [Pairs]int
}

// Pair returns the faces of the pair at an index of ByPair: 1 and 1, 1 and 2, and so on.
func Pair(index int) (low, high int) {
	for low = 1; index > Faces-low; low++ {
		index -= Faces - low + 1
	}
	return low, low + index
}

// Add counts so many like throws.
func (c *Counts) Add(faces []int, times int) {
	c.Throws += times
	for _, face := range faces {
		c.ByFace[face-1] += times
	}
	for index := range Pairs {
		if low, high := Pair(index); len(faces) == 2 && low == min(faces[0], faces[1]) && high == max(faces[0], faces[1]) {
			c.ByPair[index] += times
		}
	}
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// ExpectedFaces is what fair dice would give, on average, for ByFace.
func (c *Counts) ExpectedFaces() []float64 {
	expected := make([]float64, Faces)
	for face := range expected {
		expected[face] = float64(sum(c.ByFace[:])) / Faces
	}
	return expected
}

// ExpectedPairs is the same for ByPair. A double can come up in one way, and any other pair in two.
func (c *Counts) ExpectedPairs() []float64 {
	expected := make([]float64, Pairs)
	for index := range expected {
		expected[index] = float64(sum(c.ByPair[:])) / (Faces * Faces)
		if low, high := Pair(index); low != high {
			expected[index] *= 2
		}
	}
	return expected
}

func chiSquared(counts []int, expected []float64) (statistic float64) {
	for i, count := range counts {
		gap := float64(count) - expected[i]
		statistic += gap * gap / expected[i]
	}
	return statistic
}

// Verdict tests the faces. For two dice it tests the pairs too, which shows biases that cancel out in the faces.
func (c *Counts) Verdict() Verdict {
	if sum(c.ByFace[:]) < EnoughFaces {
		return TooFew
	}
	faces := chiSquared(c.ByFace[:], c.ExpectedFaces())
	suspect := faces > facesAtOnePercent
	if sum(c.ByPair[:]) >= enoughPairs {
		suspect = faces > facesAtHalfPercent || chiSquared(c.ByPair[:], c.ExpectedPairs()) > pairsAtHalfPercent
	}
	if suspect {
		return Suspect
	}
	return Fair
}
