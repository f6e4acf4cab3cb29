package devices

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// identity tells apart the devices that take turns under one serial number, as those flashed from one image do.
// It is stored as JSON in a setting, so its fields are a storage format.
type identity struct {
	// Boot is the latest boot count.
	Boot uint32 `json:"boot"`
	// Swaps counts the times that another device has taken the number over. Each counts its own boots
	// and events, so one's new throw could otherwise pass for a repeat of another's old one.
	Swaps int `json:"swaps,omitempty"`
	// SharedOn and TwinOn are empty unless two devices have answered at once. They are then the port of the
	// one that the players use, and of the other.
	SharedOn string `json:"sharedOn,omitempty"`
	TwinOn   string `json:"twinOn,omitempty"`
	// ReadOn is the port that was last read, while there are two. It is not SharedOn if a stand-in has yet to be used.
	ReadOn string `json:"readOn,omitempty"`
}

// The methods below need the device's busy lock.

func (d *wired) identitySetting() string { return "device " + d.slot.serial }

func (d *wired) loadIdentity() error {
	if d.savedIdentity != nil {
		return nil
	}
	text, err := d.manager.Store.Setting(d.identitySetting())
	if err != nil {
		return err
	}
	var saved identity
	if text != "" {
		if err := json.Unmarshal([]byte(text), &saved); err != nil {
			d.manager.Log.Warn("What was stored about a device cannot be read, so it is taken for a new one.", "device", d.slot.serial, "cause", err)
		}
	}
	d.identity, d.savedIdentity = saved, &saved
	return nil
}

func (d *wired) saveIdentity() error {
	if d.identity == *d.savedIdentity {
		return nil
	}
	text, _ := json.Marshal(d.identity) // strings and numbers cannot fail
	err := d.manager.Store.SetSetting(d.identitySetting(), string(text))
	if err == nil {
		d.savedIdentity = new(d.identity)
	}
	return err
}

// tryToSaveIdentity leaves a failure for the next press or throw, which waits until it is saved.
func (d *wired) tryToSaveIdentity() {
	if err := d.saveIdentity(); err != nil {
		d.manager.Log.Error("Which device has a serial number could not be saved.", "device", d.slot.serial, "cause", err)
	}
}

// recognise works out, once for each connection, whether this is the device that last had the number. Nothing that it says may be used before.
func (d *wired) recognise() error {
	if d.recognised {
		return nil
	}
	if err := d.loadIdentity(); err != nil {
		return err
	}
	known := &d.identity
	if d.hello.Boot < known.Boot || d.mayBeTwin() {
		// It may be another board, whose pegs are nobody's moves.
		if err := d.forgetPegs(); err != nil {
			return err
		}
		known.Swaps++
	}
	if known.SharedOn != "" {
		known.ReadOn = d.port.path
	}
	known.Boot, d.recognised = d.hello.Boot, true
	d.tryToSaveIdentity()
	return nil
}

// mayBeTwin reports whether this may be the other of two devices. One that has only moved, with no reset, keeps its
// boot count. But twins can have equal counts, so that proves nothing on a port where either is known to live.
func (d *wired) mayBeTwin() bool {
	known, path := d.identity, d.port.path
	return known.SharedOn != "" && path != cmp.Or(known.ReadOn, known.SharedOn) &&
		(d.wasTwin || d.hello.Boot != known.Boot || path == known.TwinOn || path == known.SharedOn)
}

// usualPort returns the port of the twin that the players use, or "" if there are no twins.
func (d *wired) usualPort() string {
	_ = d.loadIdentity() // recognise reports a failure, and nothing is read until it is over
	return d.identity.SharedOn
}

// noteUse makes a stand-in the twin that the players use.
func (d *wired) noteUse() {
	known := &d.identity
	if known.SharedOn == "" || known.SharedOn == d.port.path {
		return
	}
	if known.TwinOn == d.port.path {
		known.TwinOn = known.SharedOn
	}
	known.SharedOn = d.port.path
	d.tryToSaveIdentity()
}

// forgetPegs has a board's game take whatever is in it at its next reading for chores, and not for moves.
func (d *wired) forgetPegs() error {
	if table := d.manager.tableOf(d.slot.serial); table != nil && d.Senses().Any(source.Pegs) {
		return table.ForgetBoard()
	}
	return nil
}

// storedEvent returns a press or a throw as it is known on disk.
func (d *wired) storedEvent(numbered wire.Event) store.DeviceEvent {
	event := store.DeviceEvent{Serial: d.slot.serial, Boot: numbered.Boot, Number: numbered.Number}
	if swaps := d.identity.Swaps; swaps > 0 {
		event.Serial = fmt.Sprint(event.Serial, " after swap ", swaps)
	}
	return event
}
