package dice

import (
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// RollTheRest has the app throw those dice of the awaited roll that have not been thrown yet.
func (g Game) RollTheRest() (Result, error) { return g.change((*change).rollTheRest) }

func (c *change) rollTheRest() error {
	for awaited, made := *c.awaited(), len(c.made.Steps); len(c.made.Steps) == made; {
		roll, err := c.Roller.Enter(colourFor(awaited, awaited.Count-len(FacesOf(c.Gathered))), nil)
		if err == nil {
			err = c.throw(roll)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// FinishSeries has the app make the awaited roll and all that follow in its series, each logged by itself.
func (g Game) FinishSeries(asker seating.Holder) (Result, error) {
	first := *g.awaited()
	if first.Series == 0 {
		return g.RollTheRest()
	}
	if !g.Seats.Holds(asker, first.Finisher) && !g.Seats.IsCoached(first.Finisher) {
		return Result{}, refusal.Forbidden("Only %s can have the app finish these rolls.", g.Seats.Log.Game().Label(first.Finisher))
	}
	return g.change(func(c *change) error {
		for c.awaited() != nil && c.awaited().Series == first.Series {
			if err := c.rollTheRest(); err != nil {
				return err
			}
		}
		return nil
	})
}
