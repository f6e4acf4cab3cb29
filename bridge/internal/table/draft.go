package table

import (
	"slices"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/consent"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// draft is the next snapshot while it is being made, with all that must be stored for it.
// Each apply method takes what a call to one of the pure packages has returned.
type draft struct {
	snapshot
	before *snapshot
	at     time.Time
	change store.Change
	// asker is whoever is to be answered with a view, if anyone.
	asker seating.Holder
}

func (d *draft) applySeating(result seating.Result, err error) error {
	if err != nil {
		return err
	}
	if d.seating = result.State; result.Vacated != "" {
		d.consent = d.consent.Vacated(result.Vacated)
	}
	if d.log, err = d.log.Named(d.seats().ShownNames()); err != nil {
		return err
	}
	return d.record(result.Steps...)
}

func (d *draft) applyConsent(result consent.Result, err error) error {
	if err != nil {
		return err
	}
	if d.consent = result.State; result.Agreed != nil {
		return d.applyDice(d.amended(*result.Agreed))
	}
	return d.play(result.Steps...)
}

func (d *draft) applyDice(result dice.Result, err error) error {
	if err != nil {
		return err
	}
	if err := d.record(result.Steps...); err != nil {
		return err
	}
	d.dice, d.change.Rolls, d.change.Pictures = result.State, result.Rolls, result.Pictures
	return d.tellReader(result.Steps)
}

func (d *draft) applyReader(result reader.Result) error {
	d.reader = result.State
	for _, step := range result.Steps {
		if err := d.record(stepFromBoard(step)); err != nil {
			return err
		}
	}
	return nil
}

func stepFromBoard(step reader.Step) history.Step {
	switch {
	case step.Undo:
		return history.Undo("", history.FromBoard)
	case step.Restart != nil:
		return history.Restart(step.Restart)
	case step.Inferred:
		return history.Move(step.Move, history.FromInference)
	default:
		return history.Move(step.Move, history.FromBoard)
	}
}

// record adds steps to the log, and lets the state that depends on the log keep up.
func (d *draft) record(steps ...history.Step) error {
	for _, step := range steps {
		next, entry, err := d.log.Add(step, d.at)
		if err != nil {
			return err
		}
		if err := d.link.CheckStep(step, d.log, next); err != nil {
			return err
		}
		d.consent, d.dice = d.consent.After(next), d.dice.After(step, d.log, next)
		d.pieces = d.tabletop().After(step, next)
		d.log, d.change.Entries = next, append(d.change.Entries, entry)
	}
	return nil
}

// play records steps that did not come from the board.
func (d *draft) play(steps ...history.Step) error {
	if err := d.record(steps...); err != nil {
		return err
	}
	return d.tellReader(steps)
}

// tellReader lets the reader know of any moves or undos among some steps, if the game has a board.
func (d *draft) tellReader(steps []history.Step) error {
	switch {
	case d.reader.Holes == "":
		return nil
	case slices.ContainsFunc(steps, history.Step.IsUndo):
		return d.applyReader(reader.Undone(d.log.Game(), d.pegs()))
	case slices.ContainsFunc(steps, func(step history.Step) bool { return step.MoveKind() != "" }):
		return d.applyReader(reader.Moved(d.log.Game(), d.pegs()))
	default:
		return nil
	}
}

// finish does what ends every change, and returns the snapshot that the draft has become.
func (d *draft) finish() (*snapshot, error) {
	if err := d.deal(); err != nil {
		return nil, err
	}
	if err := d.checkLength(); err != nil {
		return nil, err
	}
	if err := d.settleLink(); err != nil {
		return nil, err
	}
	if d.log.Version(engine.Spectator) != d.before.log.Version(engine.Spectator) {
		d.seating = d.seats().CoverPassed()
	}
	if asked := d.before.dice.Unsure; asked != nil && asked != d.dice.Unsure {
		d.change.Settled = asked.ID
	}
	d.unsaved = ""
	// A copy, so that the snapshot does not keep the draft, and through that every earlier snapshot.
	next := new(d.snapshot)
	// If the rules cannot show the change to the table or to its maker, it fails here, before it is saved.
	if next.prepare(); d.asker != "" {
		next.viewFor(d.asker)
	}
	return next, nil
}

// prepare works out what every view of a new snapshot needs.
func (s *snapshot) prepare() {
	s.log.Public()
	s.board, s.views = reader.Describe(s.log.Game(), s.pegs()), &sync.Map{}
}

// hiddenFrom reports whether all that a change does is to make or take back moves which a viewer cannot
// know of. Such a viewer must not be sent a view, nor see the game's time change.
func (d *draft) hiddenFrom(viewer string) bool {
	return d.info.Secrets && len(d.change.Entries) > 0 && d.log.Length(viewer) == d.before.log.Length(viewer) && d.consent.AskedBy == d.before.consent.AskedBy
}
