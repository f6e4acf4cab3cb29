package companion

import (
	"context"
	"io"

	"github.com/pegwarden/pegwarden/companion/internal/pages/join"
)

// Card is what guests need to get to a table that has no screen.
type Card struct {
	// Link is the table's address, with its key.
	Link string
	// Wifi is the network's name, if they must join one. Password is empty for an open one.
	Wifi, Password string
}

// WriteCard writes a card to print, as one HTML page that needs no other file.
func WriteCard(ctx context.Context, w io.Writer, card Card) error {
	return join.Card(card.Link, card.Wifi, card.Password).Render(ctx, w)
}
