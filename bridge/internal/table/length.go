package table

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// roomToEnd is the part of a record, in bytes, that play may not fill. It is enough for every seat to take the longest name, and to resign.
const roomToEnd = 8 << 10

var (
	errTooLong = refusal.Conflict("This game can go no further, because a game file may be %d MiB at most. Resign or abandon it, and start another.", engine.MaxRecordSize>>20)
	errNoRoom  = refusal.Conflict("Nothing was changed, because this game's file would then be larger than the limit of %d MiB. A game can always be abandoned.", engine.MaxRecordSize>>20)
)

// checkLength refuses a change after which the game could not be exported and imported again.
func (d *draft) checkLength() error {
	game, before := d.log.Game(), d.before.log.Game()
	switch {
	// A game that an earlier release let past the limit has nothing more to lose.
	case game == before || game.RecordFits(roomToEnd) || !before.RecordFits(0):
		return nil
	case !game.RecordFits(0):
		return errNoRoom
	case game.Moves() > before.Moves() && !slices.ContainsFunc(d.change.Entries, endsSomething):
		return errTooLong
	default:
		return nil
	}
}

// endsSomething is true of a resignation, an abandonment, and the end of a pause, which no player can be told to do without.
func endsSomething(entry store.Entry) bool {
	kind := engine.ParseMove(entry.Text).Kind
	return kind == engine.MoveResign || kind == engine.MoveAbandon || entry.Source == history.FromClock
}
