package bridge

import (
	"slices"

	"github.com/pegwarden/pegwarden/engine"
)

// Rematch begins the next game between the same players, or gives it if it has begun. They keep their
// seats and the board, and where one side moves first, the other now does.
func (t *Table) Rematch(token string) (*Table, error) {
	t.rematching.Lock()
	defer t.rematching.Unlock()
	now := t.now.Load()
	switch {
	case len(now.seatsOf(token)) == 0:
		return nil, errNoSeat
	case !now.game.Over():
		return nil, refuse(ErrConflict, "This game is not over yet.")
	}
	// Each step can be done again, so asking again mends a rematch that a power cut left half made.
	id, err := now.Rematch, error(nil)
	if id == "" {
		id, err = t.createRematch(now)
	}
	if err != nil {
		return nil, err
	}
	next, err := t.bridge.Table(id)
	if err != nil {
		return nil, err
	}
	return next, t.bridge.rig.follow(t, next)
}

func (t *Table) createRematch(now *snapshot) (id string, _ error) {
	options := now.game.Options()
	for _, option := range t.info.Options {
		if option.Key == "first" && len(option.Choices) > 0 {
			options["first"] = option.Choices[(slices.Index(option.Choices, options["first"])+1)%len(option.Choices)]
		}
	}
	game, err := engine.Start(t.info.ID, options)
	if err != nil {
		return "", problem{ErrInvalid, err}
	}
	state := stored{Names: now.game.Names(), Holders: now.Holders, Coached: now.Coached, HintsAgreed: now.HintsAgreed, Virtual: now.Virtual, Consent: now.Consent, Speaker: now.Speaker}
	next, err := t.bridge.create(game, state, false)
	if err != nil {
		return "", err
	}
	return next.ID(), t.update(func(d *draft) error {
		d.Rematch = next.ID()
		return nil
	})
}
