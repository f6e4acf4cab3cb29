package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
)

// Scene is a game as one phone sees it. Every template that is handed one copies it to the heap, so it is only a pointer.
// It serves one request, and is not safe for concurrent use.
type Scene struct{ *scene }

// NoScene is for drawing a position that no table has, as on paper.
func NoScene() Scene { return Scene{&scene{}} }

type scene struct {
	bridge.View
	Info engine.Info
	Kit  *Kit
	// Guide is set if this is a guided game.
	Guide *Guide
	// Watching is true for somebody who came by the watch-only link, and so is offered no form and no picture from a camera.
	Watching bool
	// Hosted is true at a table that has a host.
	Hosted bool
	// given has the names as they were typed. Those in Seats have been made fit for a sentence.
	given    []bridge.Seat
	previews map[string]preview
}

type preview struct {
	events  []engine.Event
	refusal error
}

// Preview is the view's, but tries each move only once, as a page's board, panel and list all ask about the same ones.
func (s Scene) Preview(move string) ([]engine.Event, error) {
	tried, known := s.previews[move]
	if !known {
		tried.events, tried.refusal = s.View.Preview(move)
		s.previews[move] = tried
	}
	return tried.events, tried.refusal
}

// Log is the view's, but for a watcher it has no pictures of throws.
func (s Scene) Log(before, limit int) []bridge.LogEntry {
	entries := s.View.Log(before, limit)
	if s.Watching {
		for i := range entries {
			entries[i].Pictures = nil
		}
	}
	return entries
}

// Path returns the address of one of the game's pages or forms.
func (s Scene) Path(rest string) string {
	if s.Guide != nil {
		return strings.TrimSuffix(s.Guide.Path+"/"+rest, "/")
	}
	return strings.TrimSuffix("/games/"+s.ID+"/"+rest, "/")
}

// Holds reports whether this phone has a seat.
func (s Scene) Holds(seat string) bool {
	return slices.ContainsFunc(s.Seats, func(known bridge.Seat) bool { return known.Seat == seat && known.Yours })
}

// Coached reports whether the coach has a seat.
func (s Scene) Coached(seat string) bool {
	return slices.ContainsFunc(s.Seats, func(known bridge.Seat) bool { return known.Seat == seat && known.Coach != "" })
}

// Held returns this phone's seats.
func (s Scene) Held() []bridge.Seat {
	return slices.DeleteFunc(slices.Clone(s.Seats), func(seat bridge.Seat) bool { return !seat.Yours })
}

// Playing returns this phone's seats that have not resigned.
func (s Scene) Playing() []bridge.Seat {
	return slices.DeleteFunc(s.Held(), func(seat bridge.Seat) bool { return slices.Contains(s.Left, seat.Seat) })
}

// Mover returns the seat that must choose, roll or draw, or "" once the game is over.
func (s Scene) Mover() string {
	switch {
	case s.ToMove == nil:
		return ""
	case s.Dice != nil:
		return s.Dice.Seat
	case s.Draw != nil:
		return s.Draw.Seat
	default:
		return *s.ToMove
	}
}

// MyMove reports whether this phone must choose.
func (s Scene) MyMove() bool { return s.Holds(s.Mover()) }

// MustChoose reports whether this phone must choose now, rather than roll, draw or be passed on.
func (s Scene) MustChoose() bool {
	return s.MyMove() && s.Dice == nil && s.Draw == nil && s.Cover == ""
}

// MovesMade returns the number of the latest move that this phone knows of.
func (s Scene) MovesMade() int {
	if s.Last == nil {
		return 0
	}
	return s.Last.Number
}

// ReplayPath returns the address that shows the game after so many moves.
func (s Scene) ReplayPath(moves int) string { return s.Path("replay?move=") + strconv.Itoa(moves) }

// DescribeMove returns a move in words, with no full stop. If the game's kit has no words of its own for
// moves, these are the log's, and the move must be one that this phone could make now.
func (s Scene) DescribeMove(move string) string {
	switch {
	case s.Kit.DescribeMoveIn != nil:
		return s.Kit.DescribeMoveIn(s, move)
	case s.Kit.DescribeMove != nil:
		return s.Worded(s.Kit.DescribeMove(move))
	default:
		events, _ := s.Preview(move)
		return strings.TrimSuffix(MoveSentence(events), ".")
	}
}

// Device returns the game's device of a kind, or nil.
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
		verb = "roll"
	} else if s.Draw != nil {
		verb = "draw"
	}
	switch byLink, _ := s.LinkBanner(); {
	case byLink != "":
		return byLink
	case s.Winner != nil && len(s.Allies) > 0:
		return winnersOf(s.Seats, *s.Winner) + " win!"
	case s.Winner != nil:
		return s.Name(*s.Winner) + " wins!"
	case s.ToMove == nil:
		return "The game is over"
	case s.Pause > 0:
		return "A short pause"
	case s.CoachWaits && s.CoachPaused && !s.MyMove():
		return "The coach is paused"
	case s.CoachWaits && !s.MyMove():
		return "Move the pieces first"
	case s.Coached(s.Mover()) && len(s.Chores) > 0:
		return "Move the pegs first"
	case s.MyMove() && len(s.Held()) == 1:
		return "Your " + verb
	case s.Info.Secrets && len(s.Waiting) > 1 && !s.MyMove():
		return "Waiting for " + Count(len(s.Waiting), "player")
	default:
		return s.Name(s.Mover()) + " to " + verb
	}
}

// HowItWasWon returns the sentence of the last move's "win" event, unless that says no more than the Headline.
func (s Scene) HowItWasWon() string {
	if s.Last == nil {
		return ""
	}
	for _, event := range s.Last.Events {
		if event.Kind == "win" && event.Text != s.Headline() {
			return event.Text
		}
	}
	return ""
}

// Part draws an optional part of the game's kit.
func (s Scene) Part(part func(Scene) templ.Component) templ.Component {
	if part == nil {
		return templ.NopComponent
	}
	return part(s)
}

// CameraKind is the Kind of a device that is a watching camera.
const CameraKind = "camera"
