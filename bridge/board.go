package bridge

import (
	"runtime/debug"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// follow records what the peg reader found, together with the reader's own state.
func (d *draft) follow(result reader.Result) error {
	d.Reader = result.State
	for _, step := range result.Steps {
		if err := d.followStep(step); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) followStep(step reader.Step) error {
	switch {
	case step.Undo:
		return d.record(entryUndo, "", fromBoard)
	case step.Restart != nil:
		if err := d.record(entryRestart, step.Restart.Record(), fromBoard); err != nil {
			return err
		}
		return d.applyNames()
	case step.Inferred:
		return d.record(entryMove, step.Move, fromInference)
	default:
		return d.record(entryMove, step.Move, fromBoard)
	}
}

// tellReader lets the reader know of a change from a phone, if the game has a board.
func (d *draft) tellReader(tell func(*engine.Game, reader.State) reader.Result) error {
	if d.Reader.Holes == "" {
		return nil
	}
	return d.follow(tell(d.game, d.hands()))
}

// read survives a fault in the reader by starting it afresh. The board repeats its line, so
// otherwise one bad reading would stop the whole bridge again at every restart.
func (d *draft) read(holes pegs.Holes, afterGap bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			d.table.bridge.log.Error("The peg reader failed.", "game", d.table.id, "cause", cause, "stack", string(debug.Stack()))
			d.Reader = reader.Read(d.game, reader.State{Asked: d.Reader.Asked}, holes, false).State
			err = d.note("The board could not be followed here. If a move is missing, tap it.")
		}
	}()
	return d.follow(reader.Read(d.game, d.hands(), holes, afterGap))
}

// readBoard takes a reading from the game's board, and reports whether it is dealt with. One that
// cannot be saved is shown as a warning; the board repeats itself, so it is soon tried again.
func (t *Table) readBoard(holes pegs.Holes, afterGap bool) bool {
	err := t.update(func(d *draft) error {
		if !afterGap && !d.Reader.Changes(holes) && d.trouble == "" {
			return errUnchanged
		}
		return d.read(holes, afterGap)
	})
	if err != nil {
		t.show(func(s *snapshot) bool {
			trouble := "The board's last change is not recorded yet. " + err.Error()
			changed := s.trouble != trouble
			s.trouble = trouble
			return changed
		})
	}
	return err == nil
}

// press acts on a button. event is nil for a virtual one.
func (t *Table) press(yes bool, event *store.DeviceEvent) error {
	return t.update(func(d *draft) error {
		d.change.Event = event
		result, err := reader.Press(d.game, d.hands(), yes)
		if err != nil {
			return err
		}
		return d.follow(result)
	})
}

func (s *snapshot) light() {
	if link := s.links[wire.Board]; link.device != nil {
		link.device.Light(s.status.Lights)
	}
}

// unreadableWarning says what the devices that are connected cannot read.
func (s *snapshot) unreadableWarning() string {
	var holes []string
	for _, hole := range s.links[wire.Board].unreadable {
		holes = append(holes, pegs.HoleTitle(hole))
	}
	var warnings []string
	if holes != nil {
		warnings = append(warnings, "The board cannot read "+strings.Join(holes, ", ")+". Push the peg right in.")
	}
	for _, kind := range []string{wire.Board, wire.Cauldron} {
		if link := s.links[kind]; link.device != nil && link.advice != "" {
			warnings = append(warnings, link.advice)
		}
	}
	return strings.Join(warnings, " ")
}
