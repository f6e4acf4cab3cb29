package events

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// handoverKind names the stored documents that are handovers. Each has an event's ID as its key.
const handoverKind = "event handover"

// handover says that some new games are still to be given their tables' devices. It is stored with those games, and deleted
// once the devices have moved, so that a start after a kill can tell that from a host who has since moved them by hand.
type handover struct {
	// From is the place of the first of those games among the latest round's tables, from 0.
	From int `json:"from"`
}

// FinishHandovers moves any devices that were about to move when Pegwarden stopped. It reads no event unless there are some.
func (k *Keeper) FinishHandovers() {
	documents, err := k.Store.Documents(handoverKind)
	for _, document := range documents {
		var due handover
		e, unread := k.Get(document.Key)
		if unread == nil && !document.Damaged && json.Unmarshal([]byte(document.Value), &due) == nil {
			e.moveDevices(due)
		} else {
			err = errors.Join(err, unread, k.forgetHandover(document.Key))
		}
	}
	if err != nil {
		k.Log.Warn("A device may still be in a game of an event's last round. Move it on the Hardware page.", "cause", err)
	}
}

func (k *Keeper) forgetHandover(event string) error {
	return k.Store.Save(store.Change{Documents: []store.Document{{Kind: handoverKind, Key: event}}})
}

// moveDevices keeps each device at its table, by giving it to that table's new game. The round stands even if this fails:
// the game can then be played from phones, or given its devices on the Hardware page.
func (e *Event) moveDevices(due handover) {
	k := e.keeper
	var s *state
	err := k.locked(func() error {
		s = e.state.clone()
		return nil
	})
	if err == nil && !s.hasEnded() {
		err = k.handOn(s, due.From)
	}
	if err = errors.Join(err, k.forgetHandover(e.id)); err != nil {
		k.Log.Warn("A device could not be moved to the new round's game.", "event", e.id, "cause", err)
	}
	// Watchers heard of the round before its devices had moved, and the host's desk says if table 1 got none.
	_ = k.locked(func() error { // it fails only until the events have been read
		e.view = nil
		k.signal()
		return nil
	})
}

func (k *Keeper) handOn(s *state, from int) error {
	attachments, err := k.Store.Attachments()
	if err != nil {
		return err
	}
	equipped, tables := slices.Collect(maps.Values(attachments)), s.latest().Tables
	for _, earlier := range s.Rounds[:len(s.Rounds)-1] {
		for number, m := range earlier.Tables[:min(len(earlier.Tables), len(tables))] {
			if number >= from && slices.Contains(equipped, m.Game) {
				err = errors.Join(err, k.moveOn(m.Game, tables[number].Game))
			}
		}
	}
	if !s.Play.Hardware || from > 0 {
		return err
	}
	first, unread := k.Tables.Get(tables[0].Game)
	if unread != nil {
		return errors.Join(err, unread)
	}
	return errors.Join(err, k.Devices.GiveIdle(first))
}

func (k *Keeper) moveOn(from, to string) error {
	old, err := k.Tables.Get(from)
	if errors.Is(err, refusal.ErrNotFound) {
		return nil
	}
	next, unread := k.Tables.Get(to)
	if err = errors.Join(err, unread); err != nil {
		return err
	}
	return k.Devices.Follow(old, next)
}
