package bridge

import (
	"context"
	"slices"

	"github.com/pegwarden/pegwarden/engine"
)

// Help is the coach's part of a view, once anybody has asked for hints.
type Help struct {
	// Awaiting lists the seats that have still to agree to hints. There are none until they all have.
	Awaiting []string `json:"awaiting"`
	// Hint is what the viewer's seat was told about this position, if it asked.
	Hint *engine.Suggestion `json:"hint,omitempty"`
	// Traps is the viewer's moves that are proved to lose. It comes a moment after the position, in a view of its own.
	Traps []engine.Trap `json:"traps,omitempty"`
}

// advice is what the coach has told a seat. It holds for one of that seat's versions, so that its going shows no hidden move.
type advice struct {
	version int
	hint    *engine.Suggestion
	traps   []engine.Trap
}

func (s *snapshot) adviceFor(seat string) advice {
	if said := s.advised[seat]; said.version == s.versions[seat] {
		return said
	}
	return advice{version: s.versions[seat]}
}

// hintsAwait lists the people who have not agreed to hints. Whoever takes a seat later is asked too.
func (s *snapshot) hintsAwait() []string {
	return slices.DeleteFunc(s.peoplesSeats(), func(seat string) bool { return len(s.Holders[seat]) == 0 || slices.Contains(s.HintsAgreed, seat) })
}

func (s *snapshot) hintsAllowed() bool { return len(s.HintsAgreed) > 0 && len(s.hintsAwait()) == 0 }

func (s *snapshot) helpFor(viewer string) *Help {
	if len(s.HintsAgreed) == 0 {
		return nil
	}
	help := &Help{Awaiting: s.hintsAwait()}
	if said := s.adviceFor(viewer); len(help.Awaiting) == 0 {
		help.Hint, help.Traps = said.hint, said.traps
	}
	return help
}

// AllowHints says whether the token's seats agree to hints and warnings, for every player. They are given
// once every seat that a person holds has agreed, and any one can stop them again.
func (t *Table) AllowHints(token string, agree bool) (View, error) {
	return t.asPlayer(token, AnyVersion, func(d *draft, seat string) error {
		name, held := d.game.Name(seat), d.seatsOf(token)
		switch {
		case !t.info.Searched && !t.info.Purposeful:
			return refuse(ErrInvalid, "The coach has no hints for %s.", t.info.Title)
		case !d.stillPlays(token):
			return errLeft
		case !agree && len(d.HintsAgreed) > 0:
			d.HintsAgreed = nil
			return d.note("%s would rather play without hints.", name)
		case !agree || !slices.ContainsFunc(held, func(seat string) bool { return !slices.Contains(d.HintsAgreed, seat) }):
			return errUnchanged
		}
		d.HintsAgreed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(d.HintsAgreed, held))))
		if d.hintsAllowed() {
			return d.note("The table agrees to hints from the coach.")
		}
		return d.note("%s would like hints from the coach, for everyone.", name)
	})
}

// withdrawHints forgets the agreement of a seat that is changing hands.
func (d *draft) withdrawHints(seat string) {
	d.HintsAgreed = slices.DeleteFunc(slices.Clone(d.HintsAgreed), func(agreed string) bool { return agreed == seat })
}

// Hint asks the coach for a move for the token's seat, and gives the view that has it. The log tells
// everyone that it was given. version is that of the view that it was asked from.
func (t *Table) Hint(ctx context.Context, token string, version int) (View, error) {
	now := t.now.Load()
	seat := now.viewerOf(token)
	if err := now.mayHaveHint(token, version); err != nil {
		return View{}, err
	} else if now.adviceFor(seat).hint != nil {
		return t.viewOf(now, token), nil
	}
	hint, err := t.suggest(ctx, now.game, seat, engine.Ruthless)
	if err == nil {
		err = t.update(func(d *draft) error {
			if err := d.mayHaveHint(token, now.versions[seat]); err != nil {
				return err
			}
			return d.noteHint(seat, hint.Move)
		})
	}
	if err != nil {
		return View{}, err
	}
	t.advise(seat, now.versions[seat], func(said *advice) { said.hint = &hint })
	return t.View(token), nil
}

// noteHint logs only the first hint between two moves that everyone saw, or a second would show a hidden move.
func (d *draft) noteHint(seat, move string) error {
	seen := d.versions[engine.Spectator]
	if at, noted := d.hintedAt[seat]; noted && at == seen {
		return errUnchanged
	}
	if d.hintedAt = with(d.hintedAt, seat, seen); d.secrets {
		return d.note("%s takes a hint.", d.game.Name(seat))
	}
	return d.note("%s takes a hint: %s.", d.game.Name(seat), move)
}

// advise adds to what a seat has been told, if it is still at that version. Nobody else is sent a view.
func (t *Table) advise(seat string, version int, add func(*advice)) {
	t.showExcept(func(viewer string) bool { return viewer != seat }, func(s *snapshot) bool {
		said := s.adviceFor(seat)
		add(&said)
		s.advised = with(s.advised, seat, said)
		return said.version == version
	})
}

func (s *snapshot) mayHaveHint(token string, version int) error {
	switch {
	case len(s.seatsOf(token)) == 0:
		return errNoSeat
	case !s.hintsAllowed():
		return refuse(ErrForbidden, "The table has not agreed to hints.")
	case !slices.Contains(s.public().Waiting, s.viewerOf(token)):
		return refuse(ErrForbidden, "A hint is for the seat that must choose, and you have nothing to choose just now.")
	default:
		return s.checkVersion(token, version)
	}
}

func (t *Table) findTraps(ctx context.Context, from *snapshot) {
	var traps []engine.Trap
	if t.think(ctx, thinkingTime, func(ctx context.Context) { traps = engine.Traps(ctx, from.game) }) == nil && traps != nil {
		mover := *from.public().ToMove
		t.advise(mover, from.versions[mover], func(said *advice) { said.traps = traps })
	}
}
