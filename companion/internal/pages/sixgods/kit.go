// Package sixgods is the pages of Six Gods' Wrath, and the picture of the peg board.
package sixgods

import (
	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// ID is the game's ID.
const ID = "sixgods"

// NewKit returns this game's part of the pages.
func NewKit() *ui.Kit {
	return &ui.Kit{
		Game:    ID,
		Art:     art(),
		Picture: picture,
		Board:   playBoard,
		Panel:   panel,
		Chores:  func(s ui.Scene) templ.Component { return chores(choresOf(s), s.HasCounters(), HouseOf(s.View.View)) },
		Effects: func(s ui.Scene) templ.Component { return Effects(positionOf(s)) },
		Sheet:   sheet,
		Paper: func(book ui.Rulebook) templ.Component {
			return templ.Join(paper(HouseOf(book.View)), counterBoard(HouseOf(book.View)))
		},
		Options: options,
		Edit:    editSetup,

		FileForms: map[string]ui.FileForm{HouseOption: houseForm()},
		Magic:     ui.Magic{Noun: "power", Entries: powerEntries},

		DescribeMoveIn: func(s ui.Scene, move string) string {
			return worded(describeMove(move), s.HasCounters(), HouseOf(s.View.View))
		},
		House:       HouseOf,
		LiveBoard:   liveBoard,
		CameraBoard: cameraBoard,
		SpotLinks:   spotLinks,
		VirtualPeg:  virtualPeg,
	}
}

func stateOf(view engine.View) rules.View {
	state, _ := view.State.(rules.View)
	return state
}

// HouseOf returns the rules that a game is played by.
func HouseOf(view engine.View) *houserules.Rules {
	return (*houserules.Changes)(stateOf(view).HouseRules).Rules()
}

// powerEntries lists the twelve powers by the table's names for them.
func powerEntries(s ui.Scene) (entries []engine.Entry) {
	for _, section := range s.Info.Sheet[:pegs.Gods] {
		entries = append(entries, section.Entries...)
	}
	for i := range entries {
		entries[i].Title = HouseOf(s.View.View).Reword(entries[i].Title)
	}
	return entries
}
