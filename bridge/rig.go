package bridge

import (
	"context"
	"errors"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/gpio"
	"github.com/pegwarden/pegwarden/bridge/internal/link"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// hardwareSetting stores the ID of the game that takes devices when they connect.
const hardwareSetting = "hardware"

// rig is the table's ports and devices, and which game each device serves.
type rig struct {
	bridge  *Bridge
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	// lock is held while a device's message is dealt with, so that the device cannot change games meanwhile.
	lock    sync.Mutex
	ports   map[string]*port
	devices map[string]*device
	// attached gives the ID of the game that each serial number serves.
	attached map[string]string
	// serving keeps those games in memory once they are opened, as how their devices are doing is not stored.
	serving map[string]*Table
	// receiver is the ID of the game that takes devices which serve none.
	receiver string
}

func (b *Bridge) startRig(paths []string, heads []gpio.Head) (err error) {
	r := &rig{bridge: b, ports: map[string]*port{}, devices: map[string]*device{}, serving: map[string]*Table{}}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	b.rig = r
	if r.attached, err = b.journal.Attachments(); err != nil {
		return err
	}
	if r.receiver, err = b.journal.Setting(hardwareSetting); err != nil {
		return err
	}
	return r.openPorts(paths, heads)
}

func (r *rig) stop() {
	// Under the lock, so that no camera is added while the rest are waited for.
	r.lock.Lock()
	r.cancel()
	r.lock.Unlock()
	r.running.Wait()
}

// tableOf gives the game that a device serves, or nil.
func (r *rig) tableOf(serial string) *Table {
	id := r.attached[serial]
	if id == "" {
		return nil
	}
	table, err := r.bridge.Table(id)
	if err != nil {
		r.bridge.log.Error("A device's game cannot be opened.", "device", serial, "cause", err)
	}
	r.serving[serial] = table
	return table
}

// moveAllTo takes every device from its game, and gives this one those that it can use.
func (r *rig) moveAllTo(table *Table) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	// In this order, a power cut leaves the devices either all with the old receiver or all with the new.
	for serial := range r.attached {
		if err := r.detach(serial); err != nil {
			return err
		}
	}
	if err := r.setReceiver(table.id); err != nil {
		return err
	}
	var failure error
	for _, d := range r.sortedDevices() {
		failure = errors.Join(failure, r.offer(d))
	}
	return failure
}

func (r *rig) setReceiver(id string) error {
	if err := r.bridge.journal.SetSetting(hardwareSetting, id); err != nil {
		return storageFailure(err)
	}
	r.receiver = id
	return nil
}

// follow moves a game's devices on to its rematch.
func (r *rig) follow(old, next *Table) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.receiver == old.id {
		if err := r.setReceiver(next.id); err != nil {
			return err
		}
	}
	for kind, serial := range old.now.Load().Devices {
		if err := r.attach(kind, serial, next); err != nil {
			return err
		}
	}
	return nil
}

// offer gives a connected device that serves no game to the receiver. If that has one of the kind, the
// device stands in only if it first appeared after the other had gone, as a reflashed or replaced one
// does. A spare that was there all along has some other game's pegs in it.
func (r *rig) offer(d *device) error {
	if !d.connected() || r.attached[d.Serial] != "" || r.receiver == "" {
		return nil
	}
	table, err := r.bridge.Table(r.receiver)
	if err != nil || !table.canUse(d.Kind) {
		return err
	}
	serial := table.now.Load().Devices[d.Kind]
	switch old := r.devices[serial]; {
	case serial == "" || old != nil && !old.connected() && d.appeared.After(old.gone):
		return r.attach(d.Kind, d.Serial, table)
	case old == nil || !old.connected():
		spare := deviceLink{advice: "Another " + d.Kind + " is connected. To use that one, go to Menu, Hardware."}
		table.show(func(s *snapshot) bool {
			changed := s.links[d.Kind].advice != spare.advice
			s.links = with(s.links, d.Kind, spare)
			return changed
		})
	}
	return nil
}

func (t *Table) canUse(kind string) bool {
	return !t.now.Load().Virtual && (kind == wire.Board && t.info.PegBoard || (kind == wire.Cauldron || kind == cameraKind) && t.info.Cauldron)
}

// attach puts a device in place of any that the game has of its kind.
func (r *rig) attach(kind, serial string, table *Table) error {
	if r.attached[serial] == table.id {
		return nil
	}
	if err := errors.Join(r.detach(serial), r.detach(table.now.Load().Devices[kind])); err != nil {
		return err
	}
	err := table.update(func(d *draft) error {
		d.Devices, d.change.Attach = with(d.Devices, kind, serial), serial
		return nil
	})
	if err != nil {
		return err
	}
	r.attached[serial] = table.id
	if d := r.devices[serial]; d != nil {
		r.report(d)
		r.readBoard(d)
	}
	return nil
}

func (r *rig) detach(serial string) error {
	if table := r.tableOf(serial); table != nil {
		err := table.update(func(d *draft) error {
			for kind, attached := range d.Devices {
				if attached == serial {
					d.Devices, d.links = without(d.Devices, kind), without(d.links, kind)
				}
			}
			if d.Devices[wire.Board] == "" {
				d.forgetBoard()
			}
			d.change.Detach = serial
			return nil
		})
		if err != nil {
			return err
		}
	} else if r.attached[serial] != "" {
		if err := r.bridge.journal.Save(store.Change{Detach: serial}); err != nil {
			return storageFailure(err)
		}
	}
	delete(r.attached, serial)
	delete(r.serving, serial)
	if d := r.devices[serial]; d != nil {
		r.report(d)
	}
	return nil
}

// deviceLink is how a game's device is doing.
type deviceLink struct {
	// device is nil while it is not answering.
	device link.Device
	// watching is true of a camera that is sending frames, and name is a camera's.
	watching bool
	name     string
	advice   string
	// unreadable lists the holes that have read as "?" for too long.
	unreadable []int
	// motion is a cauldron's or a camera's state.
	motion wire.Motion
}
