package replay

import (
	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// Body is the page that shows a game after so many moves. It is for a guided game, which has no table.
func Body(s ui.Scene, moves int) templ.Component {
	view, move := s.After(moves)
	return replayPage(s, view, move)
}
