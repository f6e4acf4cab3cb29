package consent

import (
	"cmp"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// ThrowsNeedConsent reports whether somebody must ask before changing a throw that has counted. They need
// not where nothing is hidden and the players chose to trust each other with undo.
func (g Game) ThrowsNeedConsent(holder seating.Holder) bool {
	return (g.Strict || g.Seats.Log.Secrets()) && g.Seats.OthersSit(holder)
}

// CheckMayAmend refuses somebody who may not even ask to change a throw that has counted.
func (g Game) CheckMayAmend(holder seating.Holder) error {
	return cmp.Or(g.Seats.CheckPlaying(holder), g.Seats.CheckEnding())
}

// Amend asks for a change to a throw, or has it Agreed at once if nobody need be asked.
func (g Game) Amend(asker seating.Holder, amendment dice.Amendment, part dice.Part) (Result, error) {
	if !part.Counts {
		return Result{State: g.State, Agreed: &amendment}, nil
	}
	if err := g.CheckMayAmend(asker); err != nil {
		return Result{}, err
	}
	if !g.ThrowsNeedConsent(asker) {
		return Result{State: g.State, Agreed: &amendment}, nil
	}
	needs, err := g.mustAgree(part.Thrower, asker)
	if err != nil {
		return Result{}, err
	}
	g.Request = Request{AskedBy: g.Seats.Acting(asker), Needs: needs, Amending: &amendment}
	return Result{State: g.State}, nil
}
