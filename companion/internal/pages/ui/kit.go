// Package ui is what a game's pages are built from, and what they must provide.
//
// Templates are given a seat's view, never a state. The script adds behaviour through attributes:
//
//	data-live          on a form: send it without leaving the page
//	data-send="a=1"    on anything in a form: a tap sends the form with these fields
//	data-edits         around fields in a form: a change sends the form, with the field "edit"
//	data-reset         on a form: put its fields back once such a tap has gone through
//	data-pick="a/b"    a tap makes this the half-made choice, which lives only on the phone
//	data-when="a"      shown while the choice is "a", or begins "a/"
//	data-grid="24 18"  on an SVG map in a form: the size of its squares, and its number of rows
//	data-squares="go"  on a shape in that map: a tap on the square e5 sends the move "go e5"
//	data-zoom="x y w h" on anything in an SVG: while it is shown, the group "data-world" closes in on that box
//	data-once          on anything: the second half of a double tap does nothing
//	data-taps="#a"     on anything: a tap is one on that element
//	data-pad="key"     around a dice pad: taps are kept on the phone until there are enough, or the key changes
//	data-photo="1600"  on a file input: the picture is shrunk to this many pixels, and sent at once
//
// A kit that lists pan.js and count.js among its Scripts has these too:
//
//	data-pan           on an SVG map: its first group can be dragged and pinched
//	data-magnify="2"   on a button: a tap scales that map, about the data-centre="x y" that is shown
//	data-step="-1"     on a button: a tap steps the number field beside it
package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Kit is one game's part of the pages. Builds, Tall, Scripts, Chores, Effects, Paper, Options and Edit may be left out.
type Kit struct {
	// Builds names another game whose styles and art this one uses too.
	Builds string
	// Tall is true if the picture fills the first screen, so that questions must lie over it.
	Tall bool
	// Styles is the game's CSS. Like its Art, it is sent only with that game's pages.
	Styles string
	// Scripts names the modules in static/ that it needs besides those that every page has.
	Scripts []string
	// Art defines the SVG symbols that the rest use, among them "seat-" and each seat's name.
	Art templ.Component
	// Emblems names a seat's symbol instead, if another game has a seat of that name: the table screen has every game's art.
	Emblems map[string]string
	// Picture draws a position of the scene's game, for looking at.
	Picture func(Scene, engine.View) templ.Component
	// Board is the upper part of the Play tab, where moves are picked.
	Board func(Scene) templ.Component
	// Panel is the lower part, where they are confirmed.
	Panel func(Scene) templ.Component
	// Chores words what hands must do, and Effects what is still running. The table screen shows them too.
	Chores, Effects func(Scene) templ.Component
	// Sheet lays out the reference sheet. It is live if it is given a scene.
	Sheet func(engine.Info, *Scene) templ.Component
	// Paper is what can be printed to play on, given the start of a game.
	Paper func(engine.View) templ.Component
	// Options is the game's part of the new-game form, with a field for each option, named by its key.
	// The fields of files are added for it.
	Options func(values map[string]string) templ.Component
	// Edit applies a tap in that form, which sent the field "edit", to the form's values.
	Edit func(values map[string]string)
}

// Emblem is a seat's icon.
func (k *Kit) Emblem(seat string) templ.Component { return Icon(cmp.Or(k.Emblems[seat], "seat-"+seat)) }

// Scene is a game as one phone sees it.
type Scene struct {
	bridge.View
	Info engine.Info
	Kit  *Kit
}

// Path is the address of one of the game's pages or forms.
func (s Scene) Path(rest string) string { return strings.TrimSuffix("/games/"+s.ID+"/"+rest, "/") }

// Name gives the name of a seat's player.
func (s Scene) Name(seat string) string {
	for _, known := range s.Seats {
		if known.Seat == seat {
			return known.Name
		}
	}
	return seat
}

// Holds reports whether this phone has a seat.
func (s Scene) Holds(seat string) bool {
	return slices.ContainsFunc(s.Seats, func(known bridge.Seat) bool { return known.Seat == seat && known.Yours })
}

// Coached reports whether the coach has a seat.
func (s Scene) Coached(seat string) bool {
	return slices.ContainsFunc(s.Seats, func(known bridge.Seat) bool { return known.Seat == seat && known.Coach != "" })
}

// Held lists this phone's seats.
func (s Scene) Held() []bridge.Seat {
	return slices.DeleteFunc(slices.Clone(s.Seats), func(seat bridge.Seat) bool { return !seat.Yours })
}

// Playing lists this phone's seats that have not resigned.
func (s Scene) Playing() []bridge.Seat {
	return slices.DeleteFunc(s.Held(), func(seat bridge.Seat) bool { return slices.Contains(s.Left, seat.Seat) })
}

// Mover is the seat that must choose or roll, or "" once the game is over.
func (s Scene) Mover() string {
	switch {
	case s.ToMove == nil:
		return ""
	case s.Dice != nil:
		return s.Dice.Seat
	default:
		return *s.ToMove
	}
}

// MyMove reports whether this phone must choose.
func (s Scene) MyMove() bool { return s.Holds(s.Mover()) }

// Device gives the game's device of a kind, or nil.
func (s Scene) Device(kind string) *bridge.Device {
	for i := range s.Devices {
		if s.Devices[i].Kind == kind {
			return &s.Devices[i]
		}
	}
	return nil
}

// Headline says whose move it is, or how the game ended.
func (s Scene) Headline() string {
	verb := "move"
	if s.Dice != nil {
		verb = map[bool]string{true: "shake", false: "roll"}[s.Dice.Colour == "black" && s.Device("cauldron") != nil]
	}
	switch {
	case s.Winner != nil:
		return s.Name(*s.Winner) + " wins!"
	case s.ToMove == nil:
		return "The game is over"
	case s.Pause > 0:
		return "A short pause"
	case s.Coached(s.Mover()) && len(s.Chores) > 0:
		return s.Name(s.Mover()) + " waits for the pegs"
	case s.MyMove() && len(s.Held()) == 1:
		return "Your " + verb
	case s.Info.Secrets && len(s.Waiting) > 1 && !s.MyMove():
		return "Waiting for " + Count(len(s.Waiting), "player")
	default:
		return s.Name(s.Mover()) + " to " + verb
	}
}

// Part draws an optional part of the game's kit.
func (s Scene) Part(part func(Scene) templ.Component) templ.Component {
	if part == nil {
		return templ.NopComponent
	}
	return part(s)
}

// Story joins events into a paragraph.
func Story(events []engine.Event) string {
	sentences := make([]string, len(events))
	for i, event := range events {
		sentences[i] = event.Text
	}
	return strings.Join(sentences, " ")
}

// Count writes a number with its noun: "1 move", "2 moves".
func Count(number int, noun string) string { return prose.Counted(number, noun, noun+"s") }
