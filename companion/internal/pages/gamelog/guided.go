package gamelog

import (
	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// EarlierBody is the page of the moves before an entry. It is for a guided game, which has no table.
func EarlierBody(s ui.Scene, before int) templ.Component { return olderLogPage(s, before) }
