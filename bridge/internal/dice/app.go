package dice

import (
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// RollTheRest has the app throw those dice of the awaited roll that have not been thrown yet.
func (g Game) RollTheRest() (Result, error) { return g.change((*change).rollTheRest) }

func (c *change) rollTheRest() error {
	awaited := *c.awaited()
	var rolls []Roll
	for wanted := awaited.Count - len(FacesOf(c.Gathered)); wanted > 0; {
		roll, err := c.Roller.Enter(colourFor(awaited, wanted), nil)
		if err != nil {
			return err
		}
		rolls, wanted = append(rolls, roll), wanted-len(roll.Faces)
	}
	return c.count(rolls...)
}

// rollsPerChange is more than an ordinary battle has. A longer one is saved in parts, since all games share the store.
const rollsPerChange = 128

// RollSeries has the app make the awaited roll and those that follow in its series, each logged by itself.
// It stops after rollsPerChange of them, so call it again while the game awaits the same series.
func (g Game) RollSeries(asker seating.Holder) (Result, error) {
	first := *g.awaited()
	if first.Series == 0 {
		return g.RollTheRest()
	}
	if !g.Seats.Holds(asker, first.Finisher) && !g.Seats.IsCoached(first.Finisher) {
		return Result{}, refusal.Forbidden("Only %s can let the app finish the battle.", g.Seats.Log.Game().Label(first.Finisher))
	}
	return g.change(func(c *change) error {
		for c.AwaitsSeries(first.Series) && len(c.made.Steps) < rollsPerChange {
			if err := c.rollTheRest(); err != nil {
				return err
			}
		}
		return nil
	})
}

// AwaitsSeries reports whether the game is waiting for a roll of a certain series. 0 is no series.
func (g Game) AwaitsSeries(series int) bool {
	awaited := g.awaited()
	return series > 0 && awaited != nil && awaited.Series == series
}
