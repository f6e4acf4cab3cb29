package ui

import "github.com/a-h/templ"

// ThrowNames is how a game names the throws of two dice, for the Dice page.
type ThrowNames struct {
	// Option is the key of the option whose file can change the names.
	Option string
	// Under returns the names under an accepted file, or under "", which is the game's own.
	Under func(file string) ThrowNamer
	// In returns the names in a game, or nil if it has no such file.
	In func(Scene) ThrowNamer
}

// ThrowNamer returns what some faces give, or false if they give nothing.
type ThrowNamer func(faces []int) (NamedThrow, bool)

// NamedThrow is what a throw gives.
type NamedThrow struct {
	// Text says what it does, and for how long or how often.
	Name, Text string
	Sign       templ.Component
	// Counted is true if it has a duration or several uses, of which a game would keep count.
	Counted bool
}

// NamingThrows returns the kit of the game that names throws.
func (kits Kits) NamingThrows() *Kit {
	return kits.find(func(kit *Kit) bool { return kit.Throws.Under != nil })
}
