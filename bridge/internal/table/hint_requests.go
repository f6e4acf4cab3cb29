package table

import (
	"context"

	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// hintRequest is a hint that was asked for before the table had agreed to any. It is not stored.
type hintRequest struct {
	token string
	// version is the asker's, so that a request lapses with the position that it was about.
	version int
}

// RequestHint agrees to hints for the token's seats, and has the coach give one as soon as the others have agreed too.
func (t *Table) RequestHint(ctx context.Context, token string, version int) error {
	view, err := t.AllowHints(token, true)
	if err != nil {
		return err
	}
	if version == seating.AnyVersion {
		version = view.Version
	}
	waits := false
	err = t.locked(func(w *writer) error {
		now := w.now.Load()
		if waits = !now.consents().HintsAllowed(); waits && len(now.consent.HintsAgreed) > 0 {
			w.hintRequests[now.seats().Viewer(seating.HolderOf(token))] = hintRequest{token, version}
		}
		return nil
	})
	if err == nil && !waits {
		_, err = t.Hint(ctx, token, version)
	}
	return err
}

// settleHintRequests passes the waiting requests to the coach once the table agrees, and drops them if it refuses. It needs the lock.
func (w *writer) settleHintRequests(now *snapshot) {
	switch {
	case len(w.hintRequests) == 0:
	case len(now.consent.HintsAgreed) == 0:
		clear(w.hintRequests)
	case now.consents().HintsAllowed():
		for _, asked := range w.hintRequests {
			w.coach.Go(func(ctx context.Context) {
				_, _ = w.handle.Hint(ctx, asked.token, asked.version) // it is refused if the game has moved on, and then is not wanted
			})
		}
		clear(w.hintRequests)
	}
}
