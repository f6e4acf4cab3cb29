package table

import (
	"cmp"
	"context"

	"github.com/pegwarden/pegwarden/bridge/internal/correspondence"
	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/bridge/internal/random"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/turnlink"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

// Open finds the link in a text, and acts on it.
func (l Links) Open(ctx context.Context, token, text string, keep *linkplay.Keeping) (linkplay.Opened, error) {
	code, err := turnlink.Find(text)
	if err != nil {
		return linkplay.Opened{}, err
	}
	var link turnlink.Link
	err = panics.Catch(l.Log, "A game's rules failed.", func() (err error) {
		link, err = turnlink.Read(ctx, code)
		return err
	})
	if err != nil {
		return linkplay.Opened{}, err
	}
	l.linking.Lock()
	defer l.linking.Unlock()
	copies, err := l.copiesOf(link.Identity)
	if err != nil {
		return linkplay.Opened{}, err
	}
	best, verdict := copies.bestFor(link)
	switch {
	case verdict.Outcome == linkplay.Taken:
		verdict, err = best.table.takeLink(token, link)
	case verdict.Outcome.CanBeKept() && keep != nil:
		best.id, err = l.keepLink(token, link, *keep, copies, best.table)
		verdict = correspondence.Verdict{Outcome: linkplay.Taken}
	}
	return linkplay.Opened{Outcome: verdict.Outcome, Game: best.id, At: verdict.At, Code: code, Record: link.Game.Record(), Sender: link.Sender}, err
}

// bestFor returns the copy that a link fits best. The outcomes are declared in that order.
func (c copies) bestFor(link turnlink.Link) (best storedCopy, verdict correspondence.Verdict) {
	verdict.Outcome = linkplay.New
	for _, stored := range c.stored {
		judged := correspondence.Verdict{Outcome: linkplay.Unreadable}
		if stored.table != nil {
			now := stored.table.now()
			judged = now.link.Judge(now.log.Game(), link)
		} else if stored.deleted {
			judged.Outcome = linkplay.Deleted
		}
		if judged.Outcome < verdict.Outcome {
			best, verdict = stored, judged
		}
	}
	return best, verdict
}

// takeLink adds a link's moves in one change. It judges the link again, as the game may have changed while it had no lock.
func (t *Table) takeLink(token string, link turnlink.Link) (verdict correspondence.Verdict, err error) {
	_, err = t.asSeated(token, seating.AnyVersion, func(d *draft, _ seating.Holder) error {
		if verdict = d.link.Judge(d.log.Game(), link); verdict.Outcome != linkplay.Taken {
			return errUnchanged
		}
		// Each player has the last word on their own name.
		if name := link.Game.Names()[d.link.Friend]; name != "" {
			if err := d.applySeating(d.seats().Named(d.link.Friend, name)); err != nil {
				return err
			}
		}
		if err := d.play(verdict.Steps...); err != nil {
			return err
		}
		d.link = d.link.After(d.log.Game())
		return nil
	})
	return verdict, err
}

// keepLink stores a link as a new game, in one change, and returns its ID. beside is the game here that the link does not fit, if any.
func (l Links) keepLink(token string, link turnlink.Link, keep linkplay.Keeping, copies copies, beside *Table) (string, error) {
	if err := l.Key.CheckToken(token); err != nil {
		return "", err
	}
	first, seat := state{seating: seating.State{Names: link.Game.Names()}}, link.Sender
	switch {
	case beside != nil:
		// One game must not count twice in the standings.
		now := beside.now()
		first.seating.Origin, seat, keep.Name = seating.Imported, now.link.Seat, cmp.Or(keep.Name, now.seating.Names[now.link.Seat])
	case !keep.AsSender:
		seat = correspondence.Other(link.Game, link.Sender)
	}
	first.link = correspondence.Begin(link.Identity, link.Game, seat).After(link.Game)
	kept, err := copies.add(l.Tables, link.Game.After(0), first, func(d *draft) error {
		d.change.Token = l.Key.Pass(token)
		if err := d.applySeating(d.seats().Sit(seating.HolderOf(token), seat, seating.Sitting{Name: keep.Name}, random.Code)); err != nil {
			return err
		}
		return d.play(correspondence.Steps(link)...)
	})
	if err != nil {
		return "", err
	}
	return kept.id, nil
}
