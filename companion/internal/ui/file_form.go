package ui

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/engine"
)

// FileForm lets players make one kind of content file without writing TOML. The shelf supplies the form round its fields,
// with the file's name, its saving and its faults. The fields "edit" and "once", and any that begin "shelf-", are the shelf's.
type FileForm struct {
	// About says, in a sentence or two, what such a file can do.
	About string
	// Read returns the form's values for a file that the game accepts, or for "", which is the game's own. An error leaves the file to be edited as text.
	Read func(file string) (map[string]string, error)
	// Draw draws the fields.
	Draw func(values map[string]string) templ.Component
	// Edit, if it is set, applies a tap that sent the field "edit" to the values.
	Edit func(values map[string]string)
	// Write returns the file for some values, which the game has yet to check. Its error is a sentence for the player.
	Write func(values map[string]string) (string, error)
	// Show, if it is set, describes a saved file on that file's page.
	Show func(id, file string) templ.Component
}

// FileNoun returns what a file option takes, as it stands in a sentence: "spell table" for the label "The spell table".
func FileNoun(option engine.Option) string {
	return strings.ToLower(strings.TrimPrefix(option.Label, "The "))
}

// NewFilePath returns the address at which a file is made for an option of a game.
func NewFilePath(game, option string) string { return "/shelf/new/" + game + "/" + option }
