package dice

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
)

// Offer is an early throw that would count for the awaited roll, if the players say that it was meant for that.
type Offer struct {
	EarlyThrow
	// Move is the one that it would make. It is empty if the roll would still lack dice.
	Move string
}

// Offer returns the oldest early throw that would count now, if there is one.
func (g Game) Offer() (Offer, bool) {
	for _, early := range g.Early {
		if g.awaits(early.Roll) {
			return Offer{early, moveFrom(*g.awaited(), append(slices.Clip(g.Gathered), early.Roll))}, true
		}
	}
	return Offer{}, false
}

// SettleOffer takes the answer to the Offer, which is 0 if it counts and 1 if it does not.
func (g Game) SettleOffer(offer Offer, answer int) (Result, error) {
	return g.change(func(c *change) error {
		c.dropEarly(offer.is)
		switch answer {
		case 0:
			return c.gather(append(slices.Clip(c.Gathered), offer.Roll))
		case 1:
			return nil
		default:
			return refusal.Invalid("That answer cannot be used, because the question has no answer %d.", answer)
		}
	})
}
