// Package viewfinder runs the pocket app's camera inside a page that shows something else. A phone's camera works only for the page
// that is on its screen, and a phone alone has no other screen on which to show the game.
package viewfinder

import (
	"context"
	"net/url"
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// Job is what the camera does while a page is showing.
type Job struct {
	// Game is the ID of the game that it is for, or "" for the dice log.
	Game string
	// Board is true if it watches a board, and not dice.
	Board bool
	// Counts is true if what it sees counts in that game, which is only while the game is on the screen.
	Counts bool
	// Attached is true if the game has the camera already, so that it starts without being asked.
	Attached bool
}

// JobFor returns the camera's job for a game, and whether that game can use it now.
func JobFor(s ui.Scene) (job Job, usable bool) {
	job = Job{Game: s.ID, Board: s.Info.PegBoard, Attached: slices.ContainsFunc(s.Devices, isReal)}
	return job, suits(s) && s.ToMove != nil
}

func isReal(device bridge.Device) bool { return device.Serial != "" }

// suits is true of a game that is played with a real board or real dice.
func suits(s ui.Scene) bool {
	return s.Guide == nil && (s.Info.PegBoard || s.Info.Cauldron) &&
		!slices.ContainsFunc(s.Devices, func(device bridge.Device) bool { return !isReal(device) })
}

// jobOnPage is JobFor for the game's own page.
func jobOnPage(ctx context.Context, s ui.Scene) (Job, bool) {
	if !ui.InPocket(ctx) {
		return Job{}, false
	}
	job, usable := JobFor(s)
	job.Counts = true
	return job, usable
}

// Query returns the query that names a game to the camera's pages, or "" if there is no game.
func Query(game string) string {
	if game == "" {
		return ""
	}
	return "?game=" + url.QueryEscape(game)
}

// AimPath returns the address of the page on which the camera is started and aimed for a game, or for the dice log if the ID is empty.
func AimPath(game string) string { return "/camera" + Query(game) }

func (j Job) subject() string {
	if j.Board {
		return "board"
	}
	return "dice"
}

func (j Job) framesPath() string {
	if j.Counts {
		return "/camera/frames" + Query(j.Game)
	}
	return "/camera/frames"
}
