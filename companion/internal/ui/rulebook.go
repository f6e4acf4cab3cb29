package ui

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/engine"
)

// Rulebook is what a game's reference sheet and its printed kit are drawn from.
type Rulebook struct {
	Info engine.Info
	// View has the map, stage or cards in use. It is the game as the phone sees it now if Live is set,
	// and otherwise the game's start as a spectator sees it.
	View engine.View
	// Options are those in force. They are nil if the sheet is for no game in particular, and it then describes every choice.
	Options map[string]string
	// Live is set on a game's Rules tab, where the sheet follows the game.
	Live *Scene
}

// Rulebook returns the rulebook that follows the scene's game.
func (s Scene) Rulebook() Rulebook {
	return Rulebook{Info: s.Info, View: s.View.View, Options: s.Options, Live: &s}
}

// Terms lists, by the ID of a sheet's entry, the words that the entry explains. See Explains.
type Terms map[string][]string

// Explains marks an entry of a sheet as the explanation of some words. Wherever one of them stands in a sentence on
// the game's screens, a tap on it opens that entry, and a search for it lists that entry first.
//
// A word with a capital, such as "Mercy", is matched only with that capital, and one without is matched either way.
// A plural in "s" is matched too. Any other form, such as "reduced", must be listed.
func Explains(words ...string) templ.OrderedAttributes {
	// A name from a player's own file may have the separator in it.
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" || strings.Contains(word, "|") })
	if len(words) == 0 {
		return nil
	}
	return templ.OrderedAttributes{{Key: "data-explains", Value: strings.Join(words, "|")}}
}

// SheetPath returns the address of a game's reference sheet. If a table's ID is given, the sheet has that table's options and board.
func SheetPath(game, table string) string {
	if table == "" {
		return "/sheet/" + game
	}
	return "/sheet/" + game + "?of=" + table
}
