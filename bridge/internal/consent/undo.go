package consent

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
)

// Undo takes back the last move that somebody knows of, or asks to. Asking for what another has asked
// is agreeing to it. midRoll is true if some of the awaited roll's dice have been thrown.
func (g Game) Undo(asker seating.Holder, midRoll bool) (Result, error) {
	seats := g.Seats
	seat := seats.Acting(asker)
	last, err := g.lastToUndo(asker)
	if err != nil {
		return Result{}, err
	}
	keep, maker := movesKept(last), last.BeforeDraws().LastMove(engine.Referee).Seat
	needs, notTheirs := g.mustAgree(maker, asker)
	switch resigned := seats.CheckPlaying(asker); {
	case keep < 0:
		return Result{}, refusal.Conflict("There is no move to take back.")
	case resigned != nil && !seats.Holds(asker, maker):
		return Result{}, resigned
	case g.isUndo() && keep == g.Keeps && g.checkMayAgree(asker) == nil:
		return g.Answer(asker, true)
	case notTheirs != nil:
		return Result{}, notTheirs
	case (seats.OthersSit(asker) || needs != "") && !endsHidden(last) && (midRoll || g.undoNeedsConsent(last, asker)):
		g.Request = Request{AskedBy: seat, Keeps: keep, Needs: needs}
		if seats.Log.Secrets() && seats.Log.Game().Over() {
			return g.noting(seat, history.SecretsWereShown), nil
		}
		return Result{State: g.State}, nil
	case len(seats.HeldBy(asker)) > 1:
		seat = ""
	}
	g.undoneUpTo = immutable.With(g.undoneUpTo, asker, seats.Log.Entries()+seats.Log.Game().Moves()-keep)
	return g.takeBack(seat, keep)
}

// endsHidden reports whether a game's last move is one that the other seats know nothing of.
func endsHidden(game *engine.Game) bool {
	return game.Moves() > 0 && len(game.LastMove(engine.Spectator).Events) == 0
}

// lastToUndo returns the game just after the move that somebody's undo goes back to before. Nobody is ever asked about a
// hidden move, since being asked would tell of it. So one is taken back unasked, or under cover of an open one, or not at all.
func (g Game) lastToUndo(asker seating.Holder) (*engine.Game, error) {
	seats := g.Seats
	viewer := seats.Viewer(asker)
	last := seats.BeforeCoach(viewer)
	if !endsHidden(last) || !seats.OthersSit(asker) {
		return last, nil
	}
	// Their own hidden moves would have to be taken back and made again, which their logs would show.
	if slices.ContainsFunc(last.View(engine.Spectator).Waiting, func(seat string) bool { return !seats.Holds(asker, seat) }) {
		return nil, refusal.Conflict("That choice was made in secret while others were choosing too, so taking it back would tell them of it. Change it with the game's own buttons.")
	}
	if !last.LastMove(viewer).Reveals {
		return last, nil
	}
	// The request must be just the one that would have been made if there had been no hidden move.
	if open := seats.BeforeCoach(engine.Spectator); open.Moves() > 0 && g.undoNeedsConsent(open, asker) {
		return open, nil
	}
	return nil, refusal.Conflict("That hidden move showed you something, so it cannot be taken back unasked, and asking would tell the other side that you made it.")
}

// movesKept counts the moves that are left once a game's last has been taken back, with any cards that it drew.
func movesKept(last *engine.Game) int { return last.BeforeDraws().Moves() - 1 }

// undoNeedsConsent judges the undo of a game's last move. It rests only on what the asker knows: with
// secrets, that another seat could have moved since is enough, whether or not it has.
func (g Game) undoNeedsConsent(last *engine.Game, asker seating.Holder) bool {
	log, seat := g.Seats.Log, g.Seats.Acting(asker)
	move := last.LastMove(seat)
	coachAnswered := last.Moves() < log.Game().LastPlayed(engine.Spectator).Moves()
	if g.Strict || move.Reveals || coachAnswered {
		return true
	}
	isOthers := func(mover string) bool { return !g.Seats.Holds(asker, mover) }
	return log.Secrets() && (isOthers(move.Seat) || slices.ContainsFunc(last.View(engine.Spectator).Waiting, isOthers))
}

func (g Game) takeBack(seat string, keep int) (Result, error) {
	if err := g.Seats.CheckTakeBack(keep); err != nil {
		return Result{}, err
	}
	return Result{State: g.State, Steps: g.Seats.Log.TakeBack(seat, keep)}, nil
}
