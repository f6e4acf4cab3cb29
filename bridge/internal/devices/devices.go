// Package devices keeps a bridge's ports open, knows the boards, cauldrons and cameras that have
// answered, and passes what each senses to the game that it serves. It also runs the builder's tests.
//
// Each device has a lock of its own, so none waits for another's game or for that game's saves.
// Locks are taken in the order: Manager.moving, slot.busy, and then a game's. Manager.lock is never held over a call.
package devices

import (
	"context"
	"image"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Table is what a device needs of a game.
type Table interface {
	ID() string
	ForDevices() source.Game
	LastPlayed() time.Time
	// Attach and Detach store that a device serves the game, or no longer does.
	Attach(kind, serial string) error
	Detach(serial string, why source.Parting) error
	// ShowDevice shows how one of its devices is doing, and ShowSpare that another could stand in for one that has gone.
	ShowDevice(device source.Source) error
	ShowSpare(kind string) error
	// ReadBoard reports whether a reading is dealt with. afterGap is true if readings may have been missed.
	ReadBoard(holes pegs.Holes, afterGap bool) bool
	// ReadShades is ReadBoard for a camera, and Expected has the changes that would make sense now.
	ReadShades(shades pegs.Shades, afterGap bool) bool
	Expected() pegs.Expected
	ForgetBoard() error
	// HearPress and HearRoll save the event together with what it did.
	HearPress(yes bool, event store.DeviceEvent) error
	HearRoll(roll wire.Roll, event store.DeviceEvent) error
	// NoteRefusal tells the players that the game could not use a press or a throw.
	NoteRefusal() error
}

// Store is what devices need of the bridge's store.
type Store interface {
	store.Devices
	store.Settings
	Save(change store.Change) error
}

// Config is what a Manager works with.
type Config struct {
	Store Store
	Log   *slog.Logger
	// Table returns a game by its ID.
	Table func(id string) (Table, error)
	// LogRoll saves a throw from a cauldron that serves no game, together with its event.
	LogRoll func(roll wire.Roll, event store.DeviceEvent) error
	// LogSeen saves a camera's throw for a game or, if the ID is empty, for none.
	LogSeen func(game string, frame image.Image, throw camera.Throw) error
	// OwnBoard returns the players' own board, with an ID that changes when it does, or false if cameras are to look for
	// the printed one. It is called for each frame, and may be nil.
	OwnBoard func() (board seeboard.Board, id string, isKept bool)
	// Changed is called after a change to what Hardware would return. It must not wait.
	Changed func()

	Ports   Ports
	Streams []Stream
}

// Manager is a bridge's ports and devices, and which game each device serves. It is safe for concurrent use.
type Manager struct {
	Config
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
	ports   openPorts

	// moving has devices moved between games by one caller at a time.
	moving sync.Mutex
	// addingSender has phones become cameras one at a time, so that their limit holds.
	addingSender sync.Mutex

	// lock guards the fields below, and each slot's placement.
	lock  sync.Mutex
	slots map[string]*slot
	// receiver is the ID of the game that takes devices which serve none.
	receiver string
	// receiverSince is when it asked for them, unless that was before the bridge started.
	receiverSince time.Time
}

// slot is all that is known under one serial number.
type slot struct {
	serial string
	// busy is held while the device's message is dealt with, and while it is moved, so that it cannot change games in mid-message.
	busy      sync.Mutex
	placement placement
}

// placement says what is in a slot, and where it serves.
type placement struct {
	// device is a *wired or a *watchingCamera. It is nil until one has answered since the bridge started.
	device source.Source
	// game is the ID of the one that it serves, if any.
	game string
	// appeared is when it first answered, and gone when it last stopped. One that has been given to a game
	// is nobody's replacement, so its appeared is the zero time.
	appeared, gone time.Time
}

func (p placement) isConnected() bool { return p.device != nil && p.device.Status().Connected }

// inBrowser is true in the pocket app, which has no ports and can open no stream. As a constant, it keeps their code and an HTTP client out of that.
const inBrowser = runtime.GOOS == "js"

// receiverSetting stores the ID of the game that takes devices when they connect.
const receiverSetting = "hardware"

// Start opens the ports and streams, and serves them until Close.
func Start(config Config) (*Manager, error) {
	m := &Manager{Config: config, slots: map[string]*slot{}, ports: openPorts{byPath: map[string]*port{}}}
	attached, err := m.Store.Attachments()
	if err != nil {
		return nil, err
	}
	for serial, game := range attached {
		m.slot(serial).placement.game = game
	}
	if m.receiver, err = m.Store.Setting(receiverSetting); err != nil {
		return nil, err
	}
	chosen, err := m.Store.Setting(portsSetting)
	if err != nil {
		return nil, err
	}
	m.ctx, m.stop = context.WithCancel(context.Background())
	if !inBrowser {
		m.openPorts(strings.Split(chosen, "\n"))
		m.openStreams()
	}
	return m, nil
}

// Close releases the ports, and waits until no device is being heard.
func (m *Manager) Close() {
	m.lock.Lock()
	m.stop()
	m.lock.Unlock()
	m.running.Wait()
}

// start runs work on a goroutine that Close waits for. After Close it does nothing.
func (m *Manager) start(work func()) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.ctx.Err() == nil {
		m.running.Go(work)
	}
}

// slot returns a serial number's slot, making it if need be.
func (m *Manager) slot(serial string) *slot {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.slots[serial] == nil {
		m.slots[serial] = &slot{serial: serial}
	}
	return m.slots[serial]
}

func (m *Manager) allSlots() []*slot {
	m.lock.Lock()
	defer m.lock.Unlock()
	return slices.SortedFunc(maps.Values(m.slots), func(a, b *slot) int { return strings.Compare(a.serial, b.serial) })
}

// placementOf returns the zero placement for a serial number that is not known.
func (m *Manager) placementOf(serial string) placement {
	m.lock.Lock()
	defer m.lock.Unlock()
	if s := m.slots[serial]; s != nil {
		return s.placement
	}
	return placement{}
}

func (m *Manager) place(s *slot, edit func(*placement)) {
	m.lock.Lock()
	defer m.lock.Unlock()
	edit(&s.placement)
}

// tableOf returns the game that a device serves, or nil.
func (m *Manager) tableOf(serial string) Table {
	id := m.placementOf(serial).game
	if id == "" {
		return nil
	}
	table, err := m.Table(id)
	if err != nil {
		m.Log.Error("A device's game cannot be opened.", "device", serial, "cause", err)
		return nil
	}
	return table
}
