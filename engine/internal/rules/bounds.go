package rules

// MaxLegal is the most moves that Legal lists, whatever the content and however the game has gone.
const MaxLegal = 10_000

// MaxCopies is how often a view lists one thing of which a player can gather any number. It counts the rest.
const MaxCopies = 20

// MoveRange is the moves that are Move, a space, and a number from Least to Most.
type MoveRange struct {
	Move        string
	Least, Most int
}

// Ranged is a state whose moves may end in so many numbers that there are more than MaxLegal.
type Ranged interface {
	State
	// Ranges returns those of which Legal lists only the least and the most. There are none while all the moves fit.
	Ranges(seat Seat) []MoveRange
}
