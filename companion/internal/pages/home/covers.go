package home

import (
	"embed"

	"github.com/a-h/templ"
)

// covers has a picture for each game, named by its ID.
//
//go:embed covers/*.svg
var covers embed.FS

// cover draws a game's picture in the page itself, which saves a request for each.
func cover(game string) templ.Component {
	picture, err := covers.ReadFile("covers/" + game + ".svg")
	return templ.Raw(string(picture), err)
}
