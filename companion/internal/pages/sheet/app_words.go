package sheet

import (
	"context"
	"slices"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// inPocket has the entries that a phone alone words in another way. It leaves out one with no text.
var inPocket = map[string]string{
	"Seat":         "A seat is one side of the game. You pass this phone to whoever must move, and it shows a seat's secrets only when its player asks.",
	"Undo":         "The curved arrow at the top takes back the last move.",
	"Coach":        "The coach is Pegwarden's computer player. You can play against it, and it gives a hint when you tap the light bulb at the top.",
	"Table screen": "",
	"Cauldron":     "",
}

// appWords explains the words that belong to Pegwarden and not to a game, since a player searches for both in the same place.
func appWords(ctx context.Context, info engine.Info) engine.Section {
	entries := []engine.Entry{
		{Title: "Underlined words", Text: "On any of this game's screens, tap a word that has a dotted underline to read what it means."},
		{Title: "Seat", Text: "A seat is one side of the game. The phone that has a seat makes its moves and sees its secrets. One phone may have several seats, and teammates may share one."},
		{Title: "Undo", Text: "The curved arrow at the top takes back the last move. Another player is asked first if that move rolled dice or showed a secret, or if the game was set up so that every undo needs agreement."},
		{Title: "Log", Text: "The Log tab tells everything that has happened in this game, as far as you are allowed to know it."},
		{Title: "Legal moves", Text: "These are all the moves that the rules allow you now. They are listed at the foot of the Play tab when it is your move."},
		{Title: "Table screen", Text: "This is a page for a tablet or television that everyone can see. It shows the board and the latest moves, and never a secret."},
	}
	if info.Purposeful {
		entries = append(entries, engine.Entry{Title: "Coach", Text: "The coach is Pegwarden's computer player. It can take an empty seat, and it gives hints if every player agrees to them."})
	}
	if info.Cauldron {
		entries = append(entries, engine.Entry{Title: "Cauldron", Text: "The cauldron is a home-made dice bowl that reads its own dice. You do not need one: you can throw ordinary dice and tap what they show, photograph them, or let Pegwarden roll."})
	}
	if ui.InPocket(ctx) {
		for i, entry := range entries {
			if text, differs := inPocket[entry.Title]; differs {
				entries[i].Text = text
			}
		}
		entries = slices.DeleteFunc(entries, func(entry engine.Entry) bool { return entry.Text == "" })
	}
	return engine.Section{ID: "app", Title: "Words that Pegwarden uses", Entries: entries}
}
