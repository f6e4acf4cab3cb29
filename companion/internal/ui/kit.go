package ui

import (
	"slices"
	"sync"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/names"
)

// Kit is one game's part of the pages. It needs Game, Art, Picture, Board, Panel and Sheet, and may leave out the rest.
type Kit struct {
	// Game is the game's ID, and the name of the kit's folder. The styles and the script of that name there are
	// sent only with that game's pages, as its Art is.
	Game string
	// Base is the kit of another game whose styles and art this one uses too.
	Base *Kit
	// Tall is true if the picture fills the first screen, so that questions must lie over it.
	Tall bool
	// PairPad is true if the game rolls the two black dice so often that its pad has a button for each pair.
	PairPad bool
	// Art defines the SVG symbols that the rest use, among them "seat-" and each seat's name.
	Art templ.Component
	// EmblemAmong draws a seat's icon instead, in a game whose content names its seats.
	EmblemAmong func(seats []bridge.Seat, seat string) templ.Component
	// Picture draws a position of the scene's game, for looking at.
	Picture func(Scene, engine.View) templ.Component
	// Board is the upper part of the Play tab, where moves are picked.
	Board func(Scene) templ.Component
	// Panel is the lower part, where they are confirmed.
	Panel func(Scene) templ.Component
	// Chores words what hands must do, and Effects what is still running. The table screen shows them too.
	Chores, Effects func(Scene) templ.Component
	// Sheet lays out the reference sheet.
	Sheet func(Rulebook) templ.Component
	// Paper is what is printed after the sheet, so that the game can be played with no app.
	Paper func(Rulebook) templ.Component
	// Editions lists the built-in set-ups that have sheets of their own, beginning with the usual one.
	Editions []Edition
	// Options is the game's part of the new-game form, with a field for each option, named by its key.
	// The fields of files are added for it.
	Options func(values map[string]string) templ.Component
	// SeatOptions is the part of that form which decides the seats, and so comes before them. Its values have the text of any file that has been chosen.
	// If seats is not 0, the game must have so many, as an event's must.
	SeatOptions func(values map[string]string, seats int) templ.Component
	// Edit applies a tap in that form, which sent the field "edit", to the form's values.
	Edit func(values map[string]string)
	// FileForms has the forms in which the shelf edits the game's files, by their options' keys. Any other file is edited as text.
	FileForms map[string]FileForm
	// HomeLinks are plain links from the game's card on the home page to screens of its own, such as its lessons.
	HomeLinks templ.Component
	// DescribeMove returns a move as the game's buttons word it, for the coach's sentences.
	DescribeMove func(move string) string
	// DescribeMoveIn is DescribeMove for a game whose words depend on its map or cards.
	DescribeMoveIn func(s Scene, move string) string
	// Throws is set for the game that names each throw of two dice. The Dice page shows those names.
	Throws ThrowNames
	// Magic is set if the game has spells or powers, for the overlay to show the latest.
	Magic Magic
	// House returns the house rules in a view, for the pages that name the board's domains.
	House func(engine.View) *houserules.Rules
	// LiveBoard draws the wired board hole by hole, with its lights.
	LiveBoard func(holes, lights string, house *houserules.Rules) templ.Component
	// CameraBoard draws a board that a camera watches as it lies, marked with what hands must do.
	CameraBoard func(Scene) templ.Component
	// SpotLinks draws that board with each spot as a link. It rings one spot, unless that is -1.
	SpotLinks func(s Scene, ringed int, link func(hole int) string) templ.Component
	// VirtualPeg returns the peg that a tap on an empty hole of the virtual board puts in. shade and colour
	// are the player's choice, or empty. Its error says why no peg should go in.
	VirtualPeg func(s Scene, game *engine.Game, hole int, shade, colour string) (string, error)
}

// Magic says where a game's spells or powers are. An event is about one of them if it cites the same ruling.
type Magic struct {
	// Noun is what the game calls one, such as "spell".
	Noun string
	// Sections counts those at the start of the reference sheet that list them.
	Sections int
	// Entries, if it is set, takes the place of those sections, for a game in which a file can rename them.
	Entries func(Scene) []engine.Entry
}

// Edition is a set-up that comes with a game.
type Edition struct {
	Name    string
	Options map[string]string
}

// Emblem returns a seat's icon. A page that any game can have must give all the seats too.
func (k *Kit) Emblem(seat string, among ...bridge.Seat) templ.Component {
	if k.EmblemAmong != nil {
		return k.EmblemAmong(among, seat)
	}
	return Icon("seat-" + seat)
}

// Kits is a list of games' kits.
type Kits []*Kit

func (kits Kits) find(wanted func(*Kit) bool) *Kit {
	if at := slices.IndexFunc(kits, wanted); at >= 0 {
		return kits[at]
	}
	return nil
}

// For returns the kit of the game with an ID, or nil.
func (kits Kits) For(game string) *Kit {
	return kits.find(func(kit *Kit) bool { return kit.Game == game })
}

// PegBoard returns the kit that draws the wired board.
func (kits Kits) PegBoard() *Kit {
	return kits.find(func(kit *Kit) bool { return kit.LiveBoard != nil })
}

// catalog has each game's description by its ID. Looking one up afresh would copy its whole sheet.
var catalog = sync.OnceValue(func() map[string]engine.Info {
	games := map[string]engine.Info{}
	for _, info := range engine.Games() {
		games[info.ID] = info
	}
	return games
})

// Scene returns a view with its game's description and kit.
func (kits Kits) Scene(view bridge.View) Scene {
	s := Scene{&scene{View: view, Info: catalog()[view.Game], Kit: kits.For(view.Game), given: view.Seats, previews: map[string]preview{}}}
	s.Seats = renamed(view.Seats, names.Short)
	if view.Draw != nil {
		// The rules' own prompt is for a deck that draws by itself.
		s.Prompt = "Draw " + view.Draw.What + "."
	}
	return s
}

// WithBases returns the kits with each one's Base before it, and none twice.
func (kits Kits) WithBases() (all Kits) {
	for _, kit := range kits {
		for _, needed := range []*Kit{kit.Base, kit} {
			if needed != nil && all.For(needed.Game) == nil {
				all = append(all, needed)
			}
		}
	}
	return all
}
