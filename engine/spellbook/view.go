// Package spellbook holds what a viewer sees of the Gem Guardian spell book. Package engine plays it.
//
// The seats are "north" and "south". A spell is its name in lower case, such as "red dragon".
package spellbook

// View is the State of an engine.View. The game has no secrets, so all viewers get the same.
type View struct {
	// Turn is the side whose turn it is, and TurnNumber counts both sides' turns from 1.
	Turn       string `json:"turn"`
	TurnNumber int    `json:"turnNumber"`
	// Sides gives what each side has in hand.
	Sides map[string]Side `json:"sides"`
	// Latest is the last spell to be thrown or cast, or the last roll of the white die.
	Latest *Latest `json:"latest,omitempty"`
}

// Side is one player's bookkeeping.
type Side struct {
	// Reserve counts the spells that it has thrown and not yet cast.
	Reserve map[string]int `json:"reserve"`
	// Wishes counts what its genies still owe it.
	Wishes int `json:"wishes"`
	// Invisible gives, for each of its unseen pieces, how many of its own turns remain, oldest first.
	// It has up to 20 with the same turns left, and Unlisted counts any others.
	Invisible []int `json:"invisible"`
	Unlisted  int   `json:"unlisted,omitempty"`
}

// Latest is what the table last heard called out.
type Latest struct {
	// Kind is "thrown", "cast", "travel", "fight" or "damage".
	Kind string `json:"kind"`
	// Seat threw, cast or rolled. For a fight it is the winner, and is empty for a tie.
	Seat  string `json:"seat,omitempty"`
	Spell string `json:"spell,omitempty"`
	// Faces are the dice. For a fight they are each side's best, the attacker's first.
	Faces []int `json:"faces,omitempty"`
	// Damage is "scratch", "wounded" or "dead".
	Damage string `json:"damage,omitempty"`
}
