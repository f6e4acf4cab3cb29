package table

import (
	"errors"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/consent"
	"github.com/pegwarden/pegwarden/bridge/internal/correspondence"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/turnlink"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

// Links is the games of one bridge as play by link needs them. It is a linkplay.Games.
type Links struct{ *Tables }

// Begin turns a game into one that is played by link.
func (l Links) Begin(id, token, seat string) error {
	t, err := l.Get(id)
	if err != nil {
		return err
	}
	_, err = t.asSeated(token, seating.AnyVersion, func(d *draft, holder seating.Holder) error {
		if d.link.IsOn() && d.link.Seat == seat {
			return errUnchanged
		}
		if err := d.checkFitForLinks(holder, seat); err != nil {
			return err
		}
		d.link = correspondence.Begin(d.id, d.log.Game(), seat)
		d.seating.Holders, d.consent = map[string][]seating.Holder{seat: {holder}}, consent.State{}
		d.reader.Rivals, d.reader.Last = nil, nil
		// A practice game in which nobody has moved is tidied away, and this one must stay. It still counts for nobody.
		if d.seating.Origin == seating.Trial {
			d.seating.Origin = seating.Imported
		}
		return nil
	})
	return err
}

func (s *snapshot) checkFitForLinks(holder seating.Holder, seat string) error {
	switch game := s.log.Game(); {
	case s.info.Secrets:
		return refusal.Invalid("%s has secrets, which a link would give away, so it cannot be played by link.", s.info.Title)
	case len(game.Seats()) != 2 || len(s.seating.Coached) > 0 || s.seats().OthersSit(holder) || !turnlink.IsIdentity(s.id):
		return refusal.Conflict("Only a game between two people, with no other phone in it, can be played by link.")
	case !s.seating.Holds(holder, seat):
		return refusal.Forbidden("Choose one of this phone's own sides to play.")
	case game.Over():
		return refusal.Conflict("The game is over, so there is no turn to send.")
	case s.reader.Question != nil:
		return refusal.Conflict("Answer the question on the Play tab first.")
	default:
		_, err := turnlink.Link{Identity: s.id, Game: game, Sender: seat}.Code()
		return err
	}
}

// MarkSent notes that a link has been sent, or that the last one never was.
func (l Links) MarkSent(id, token string, version int, sent bool) error {
	t, err := l.Get(id)
	if err != nil {
		return err
	}
	_, err = t.asSeated(token, version, func(d *draft, _ seating.Holder) (err error) {
		d.link, err = d.link.MarkSent(d.log, sent)
		return err
	})
	return err
}

// settleLink ends each change to a game by link.
func (d *draft) settleLink() error {
	if !d.link.IsOn() {
		return nil
	}
	if len(d.consent.HintsAgreed) > 0 {
		return refusal.Conflict("There are no hints in a game by link, because %s is not here to agree to them.", d.log.Game().Label(d.link.Friend))
	}
	d.link.Stage = d.link.StageIn(d.log)
	return d.link.CheckSeats(d.seats())
}

// seatList is the seats as a holder sees them. The friend's in a game by link has no phone here, and yet is not free.
func (s *snapshot) seatList(holder seating.Holder) []seating.Seat {
	seats := s.seats().List(holder)
	for i := range seats {
		seats[i].Taken = seats[i].Taken || s.link.IsOn()
	}
	return seats
}

// aboutFriend rewords a warning for a game by link. The peg reader takes whoever has no hands at the table for the coach.
func (s *snapshot) aboutFriend(warning string) string {
	if !s.link.IsOn() {
		return warning
	}
	return strings.ReplaceAll(warning, "the coach", "your friend")
}

// LinkStanding returns how a view's game stands, or nil unless it is played by link. It is no method, since package bridge exports those of View.
func LinkStanding(v View) *linkplay.Standing {
	if v.from == nil || !v.from.link.IsOn() {
		return nil
	}
	state := v.from.link
	link := turnlink.Link{Identity: state.Identity, Game: v.from.log.Game(), Sender: state.Seat}
	code := func() (string, error) {
		text, err := v.Rendered("link", func() ([]byte, error) {
			code, err := link.Code()
			return []byte(code), err
		})
		return string(text), err
	}
	return &linkplay.Standing{Stage: state.Stage, Seat: state.Seat, Friend: state.Friend, Fixed: state.Fixed(), Sent: state.Sent != nil, Code: code}
}

// rematchByLink returns the game that follows one by link. The friend's link may have begun it already.
func (ts *Tables) rematchByLink(start *engine.Game, first state) (*Table, error) {
	ts.linking.Lock()
	defer ts.linking.Unlock()
	copies, err := ts.copiesOf(first.link.Identity)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(copies.stored, func(c storedCopy) bool { return c.table != nil }); at >= 0 {
		return copies.stored[at].table, nil
	}
	return copies.add(ts, start, first, func(d *draft) error { return d.begin(nil) })
}

// copies is the games here that have one identity.
type copies struct {
	stored []storedCopy
	// free is the ID for one more, if there is room.
	free string
}

// storedCopy has no table if it has been deleted, or cannot be read.
type storedCopy struct {
	id      string
	table   *Table
	deleted bool
}

// copiesOf needs the lock on linking, if a copy may then be added.
func (ts *Tables) copiesOf(identity string) (found copies, _ error) {
	for _, id := range correspondence.IDs(identity) {
		row, err := ts.Store.Line(id)
		if errors.Is(err, store.ErrNoGame) {
			if found.free == "" {
				found.free = id
			}
			continue
		} else if err != nil {
			return copies{}, refusal.Storage(err)
		}
		if stored, err := decodeState(row.State); err == nil && !row.Damaged && stored.link.Identity != identity {
			continue
		}
		t, _ := ts.Get(id) // there is no table either way, and the row says which way it is
		found.stored = append(found.stored, storedCopy{id: id, table: t, deleted: !row.Removed.IsZero()})
	}
	return found, nil
}

func (c copies) add(ts *Tables, start *engine.Game, first state, begin func(*draft) error) (*Table, error) {
	if c.free == "" {
		return nil, refusal.Conflict("This phone has too many copies of that game to keep another. Start a new game instead.")
	}
	return ts.createAs(c.free, start, first, begin)
}
