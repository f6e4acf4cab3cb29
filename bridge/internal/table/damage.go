package table

import (
	"errors"
	"log/slog"

	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Replay returns the reason why a stored game would not open, if there is one.
func Replay(row store.Game, entries []store.Entry) error {
	_, err := Played(row, entries)
	return err
}

// Played returns a stored game as it stands, secrets and all, without giving it a place in memory.
func Played(row store.Game, entries []store.Entry) (game *engine.Game, err error) {
	err = panics.Catch(slog.Default().With("game", row.ID), "A game's rules failed.", func() error {
		replayed, err := new(Tables).replay(row, entries)
		if err == nil {
			game = replayed.log.Game()
		}
		return err
	})
	return game, err
}

// unreadable notes that a stored game will not open, and returns the refusal that says why.
func (ts *Tables) unreadable(id string, cause error) error {
	ts.Damage.Found(store.Fault{Game: id, Cause: cause})
	if errors.Is(cause, store.ErrDamaged) {
		return refusal.Unreadable("Game %s is damaged, and cannot be played: %w. The other games are not affected.%s", id, cause,
			prose.OnComputer(" A backup may have an undamaged copy. To list the backups, run the command “pegwarden restore” on the computer that runs Pegwarden.", ""))
	}
	return refusal.Unreadable("Game %s is stored, but this Pegwarden cannot replay it: %w", id, cause)
}

// ForgetLoss takes the warning of a loss off the games that are in memory.
func (ts *Tables) ForgetLoss() {
	for _, w := range ts.writers.Values() {
		w.unlessRetired(func() {
			_ = w.show(hiddenFromNobody, func(s *snapshot) error { // it fails only by a panic, which has been logged
				if s.lossWarning == "" {
					return errUnchanged
				}
				s.lossWarning = ""
				return nil
			})
		})
	}
}
