package table

import (
	"cmp"
	"context"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
)

// Help is the coach's part of a view, once anybody has asked for hints.
type Help struct {
	// Awaiting lists the seats that have still to agree to hints. There are none until they all have.
	Awaiting []string `json:"awaiting"`
	// Hint is what the viewer's seat was told about this position, if it asked.
	Hint *engine.Suggestion `json:"hint,omitempty"`
	// Traps is the viewer's moves that are proved to lose. It comes a moment after the position, in a view of its own, and is nil until then.
	Traps []engine.Trap `json:"traps,omitempty"`
}

func (s *snapshot) helpFor(viewer string) *Help {
	if len(s.consent.HintsAgreed) == 0 {
		return nil
	}
	help := &Help{Awaiting: s.consents().HintsAwait()}
	if told := s.advice.For(viewer, s.log); len(help.Awaiting) == 0 {
		help.Hint, help.Traps = told.Hint, told.Traps
	}
	return help
}

// AllowHints says whether the token's seats agree to hints and warnings, for every player.
func (t *Table) AllowHints(token string, agree bool) (View, error) {
	return t.asSeated(token, seating.AnyVersion, func(d *draft, holder seating.Holder) error {
		if !t.info.Searched && !t.info.Purposeful {
			return refusal.Invalid("The coach has no hints for %s.", t.info.Title)
		}
		return d.applyConsent(d.consents().AllowHints(holder, agree))
	})
}

// Hint asks the coach for a move for the token's seat, and returns the view that has it. No lock is held while the coach thinks.
func (t *Table) Hint(ctx context.Context, token string, version int) (View, error) {
	w, err := t.loaded()
	if err != nil {
		return View{}, err
	}
	holder, now := seating.HolderOf(token), w.now.Load()
	check := func(s *snapshot, version int) error {
		return cmp.Or(s.consents().CheckMayHaveHint(holder), s.seats().CheckVersion(holder, version))
	}
	seat := now.seats().Viewer(holder)
	if err := check(now, version); err != nil {
		return View{}, err
	} else if now.advice.For(seat, now.log).Hint != nil {
		return now.viewFor(holder), nil
	}
	hint, err := w.coach.Hint(ctx, now.log.Game(), seat)
	if err != nil {
		return View{}, err
	}
	err = t.update(func(d *draft) error {
		if err := check(&d.snapshot, now.log.Version(seat)); err != nil {
			return err
		}
		var notices []history.Step
		d.advice, notices = d.advice.NoteHint(seat, hint.Move, d.log)
		return d.record(notices...)
	})
	if err == nil {
		err = t.advise(seat, now.log.Version(seat), func(told *coaching.Told) { told.Hint = &hint })
	}
	if err != nil {
		return View{}, err
	}
	return t.View(token), nil
}

// ShowTraps is part of coaching.Table.
func (t *Table) ShowTraps(seat string, version int, traps []engine.Trap) {
	_ = t.advise(seat, version, func(told *coaching.Told) { told.Traps = traps }) // a game stays in memory while its coach is busy
}

// advise adds to what a seat has been told, if it is still at that version. Nobody else is sent a view.
func (t *Table) advise(seat string, version int, add func(*coaching.Told)) error {
	return t.locked(func(w *writer) error {
		return w.show(func(viewer string) bool { return viewer != seat }, func(s *snapshot) error {
			if s.log.Version(seat) != version {
				return errUnchanged
			}
			told := s.advice.For(seat, s.log)
			add(&told)
			s.advice = s.advice.With(seat, told)
			return nil
		})
	})
}
