package rules

// Clock makes the one move that ends a pause. The bridge makes it, once Turn.Pause has passed.
const Clock Seat = "clock"

// Leavable is a state of a game that can go on without one of its players.
type Leavable interface {
	State
	// Leave resigns a seat that is still playing, whoever is to move. The seat then stays in Turn.Left.
	Leave(seat Seat) Outcome
}

// Interruptible is a state that takes asides: requests that a seat may make whoever is to move, even
// while dice are awaited. They are never listed as legal, and must not change the Turn.
type Interruptible interface {
	State
	// Aside reports false if the move is not one. Its error is a *Refusal.
	Aside(seat Seat, move string) (Outcome, bool, error)
}
