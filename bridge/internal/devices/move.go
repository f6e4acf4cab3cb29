package devices

import (
	"errors"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// mover moves devices between games. Each device that it has touched is kept busy until it has finished.
type mover struct {
	*Manager
	held []*slot
}

func (m *Manager) move(work func(*mover) error) error {
	m.moving.Lock()
	defer m.moving.Unlock()
	mv := &mover{Manager: m}
	defer func() {
		for _, s := range mv.held {
			s.busy.Unlock()
		}
	}()
	return work(mv)
}

func (mv *mover) hold(serial string) *slot {
	s := mv.slot(serial)
	if !slices.Contains(mv.held, s) {
		s.busy.Lock()
		mv.held = append(mv.held, s)
	}
	return s
}

// MoveAllTo takes every device from its game, and gives this one those that it can use, now and when they connect.
func (m *Manager) MoveAllTo(table Table) error {
	return m.move(func(mv *mover) error {
		// In this order, a power cut leaves the devices either all with the old receiver or all with the new.
		for _, s := range m.allSlots() {
			if err := mv.detach(s.serial); err != nil {
				return err
			}
		}
		if err := mv.setReceiver(table.ID()); err != nil {
			return err
		}
		var failure error
		for _, s := range m.allSlots() {
			failure = errors.Join(failure, mv.offer(s.serial))
		}
		return failure
	})
}

// Follow moves a game's devices on to its rematch. It can be done again, which mends what a power cut left half done.
func (m *Manager) Follow(old, next Table) error {
	return m.move(func(mv *mover) error {
		if m.currentReceiver() == old.ID() {
			if err := mv.setReceiver(next.ID()); err != nil {
				return err
			}
		}
		for kind, serial := range old.ForDevices().Serials {
			if err := mv.attach(kind, serial, next); err != nil {
				return err
			}
		}
		return nil
	})
}

// Attach moves one device to a game or, if the ID is empty, takes it from its game.
func (m *Manager) Attach(serial, game string) error {
	return m.move(func(mv *mover) error {
		now := m.placementOf(serial)
		switch {
		case now.device == nil && (game != "" || now.game == ""):
			return unknownDevice(serial)
		case game == "" && now.game == m.currentReceiver():
			// Otherwise the game would take the device straight back.
			if err := mv.setReceiver(""); err != nil {
				return err
			}
			return mv.detach(serial)
		case game == "":
			return mv.detach(serial)
		}
		table, err := m.Table(game)
		if err != nil {
			return err
		}
		kind := now.device.Status().Kind
		if !table.ForDevices().Senses.Any(now.device.Senses()) {
			return refusal.Conflict("That game cannot use a real %s.", kind)
		}
		return mv.attach(kind, serial, table)
	})
}

func unknownDevice(serial string) error {
	return refusal.NotFound("No device with the serial number %.40q has connected.", serial)
}

func (m *Manager) currentReceiver() string {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.receiver
}

func (mv *mover) setReceiver(id string) error {
	if err := mv.Store.SetSetting(receiverSetting, id); err != nil {
		return refusal.Storage(err)
	}
	mv.lock.Lock()
	defer mv.lock.Unlock()
	mv.receiver = id
	return nil
}

// joinReceiver gives a device to the receiver, if that wants it. It is tried at each message, so that a failure to save
// it is not for good. A device that stays where it is waits for no mover.
func (m *Manager) joinReceiver(serial string) {
	table, _, err := m.wantedBy(serial)
	if table != nil {
		err = m.move(func(mv *mover) error { return mv.offer(serial) })
	}
	if err != nil {
		m.Log.Error("A device could not join its game.", "device", serial, "cause", err)
	}
}

func (mv *mover) offer(serial string) error {
	table, kind, err := mv.wantedBy(serial)
	if table == nil {
		return err
	}
	return mv.attach(kind, serial, table)
}

// wantedBy returns the receiver, if it would take a connected device that serves no game. If it has one of
// that kind, the device stands in only if it first appeared after the other had gone, as a reflashed or
// replaced one does. A spare that was there all along has some other game's pegs in it, so the players are only told of it.
func (m *Manager) wantedBy(serial string) (_ Table, kind string, _ error) {
	candidate, receiver := m.placementOf(serial), m.currentReceiver()
	if !candidate.isConnected() || candidate.game != "" || receiver == "" {
		return nil, "", nil
	}
	table, err := m.Table(receiver)
	if err != nil {
		return nil, "", err
	}
	use, kind := table.ForDevices(), candidate.device.Status().Kind
	switch own := m.placementOf(use.Serials[kind]); {
	case !use.Senses.Any(candidate.device.Senses()) || own.isConnected():
		return nil, "", nil
	case use.Serials[kind] == "" || own.device != nil && candidate.appeared.After(own.gone):
		return table, kind, nil
	default:
		return nil, "", table.ShowSpare(kind)
	}
}

// attach puts a device in place of any that the game has of its kind.
func (mv *mover) attach(kind, serial string, table Table) error {
	s := mv.hold(serial)
	if mv.placementOf(serial).game == table.ID() {
		return nil
	}
	if err := mv.detach(serial); err != nil {
		return err
	}
	if replaced := table.ForDevices().Serials[kind]; replaced != "" {
		if err := mv.detach(replaced); err != nil {
			return err
		}
	}
	if err := table.Attach(kind, serial); err != nil {
		return err
	}
	mv.place(s, func(p *placement) { p.game = table.ID() })
	mv.report(serial)
	if board, isWired := mv.placementOf(serial).device.(*wired); isWired {
		board.passOnHoles()
	}
	return nil
}

func (mv *mover) detach(serial string) (err error) {
	s := mv.hold(serial)
	if table := mv.tableOf(serial); table != nil {
		err = table.Detach(serial)
	} else if mv.placementOf(serial).game != "" {
		err = refusal.Storage(mv.Store.Save(store.Change{Detach: serial}))
	}
	if err != nil {
		return err
	}
	mv.place(s, func(p *placement) { p.game = "" })
	mv.report(serial)
	return nil
}

// report tells a device's game how the device is doing. It needs the slot's busy lock.
func (m *Manager) report(serial string) {
	device := m.placementOf(serial).device
	if device == nil {
		return
	}
	table := m.tableOf(serial)
	if table == nil {
		if device.Senses().Any(source.Pegs) {
			device.Light(reader.LightsOff)
		}
		m.Changed()
	} else if err := table.ShowDevice(device); err != nil {
		m.Log.Error("A device's game cannot be told how it is doing.", "device", serial, "cause", err)
	}
}
