// Package bridge is the physical table: it reads the board, the cauldron and cameras, referees live games
// with package engine, stores them, and gives each viewer what that viewer may know.
//
// A token, in this package, is the table key or a seat token. A call that changes a game returns
// once the change is on disk, and nobody hears of the change before that.
//
// This package is only a front. The work is done by the packages under internal, which docs/architecture.md
// describes. Most types here are aliases of theirs, so to read about the fields of View, for example, run
// "go doc ./bridge/internal/table View". Those fields, and View's methods, are promised like any other exported name.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/devices"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/dicelog"
	"github.com/pegwarden/pegwarden/bridge/internal/events"
	"github.com/pegwarden/pegwarden/bridge/internal/feed"
	"github.com/pegwarden/pegwarden/bridge/internal/flashing"
	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/ownboard"
	"github.com/pegwarden/pegwarden/bridge/internal/players"
	"github.com/pegwarden/pegwarden/bridge/internal/random"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/roles"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/shelf"
	"github.com/pegwarden/pegwarden/bridge/internal/sightings"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/bridge/internal/tidying"
)

// The kinds of error, for errors.Is. An error's own text is a sentence for the player.
var (
	// ErrNotFound means that there is no such game, seat, device or port.
	ErrNotFound = refusal.ErrNotFound
	// ErrForbidden means that the choice belongs to somebody else.
	ErrForbidden = refusal.ErrForbidden
	// ErrConflict means that the table is no longer, or not yet, as the request supposes.
	ErrConflict = refusal.ErrConflict
	// ErrInvalid means an illegal move, or a bad option or record.
	ErrInvalid = refusal.ErrInvalid
	// ErrStorage means that the disk failed or the bridge is closed, and nothing was changed.
	ErrStorage = refusal.ErrStorage
)

// Config says where a bridge keeps its data, and which ports it opens.
type Config struct {
	// Dir is the data folder. One bridge at a time may use it. In a browser it is the name of an
	// IndexedDB database, and if it is empty there, the games last only until the bridge is closed.
	Dir string
	// Key is the table key. If it is empty, one is made once and kept.
	Key string
	// Serial lists the ports to open. "auto" probes every USB serial port.
	Serial []string
	// GPIO reads a board and a cauldron from a Raspberry Pi's own pins.
	GPIO bool
	// Pins changes the usual pins for GPIO, by role: "board.yes" to "GPIO4". docs/raspberry-pi.md lists them.
	Pins map[string]string
	// DiceCameras lists the addresses of MJPEG streams to watch for throws, such as "http://192.168.1.20:8080/stream".
	DiceCameras []string
	// BoardCameras lists those of streams that show a board for Six Gods' Wrath.
	BoardCameras []string
	// Log hears of devices and of failures. It may be nil.
	Log *slog.Logger
}

// Bridge is the games and devices of one table. It is safe for concurrent use.
type Bridge struct {
	id        string
	key       seating.Key
	store     store.Store
	damage    *damage.Register
	scheduler *coaching.Scheduler
	tables    *table.Tables
	list      *gamelist.List
	players   *players.Roster
	bin       *tidying.Bin
	rolls     *dicelog.Log
	sightings *sightings.Sightings
	devices   *devices.Manager
	station   *flashing.Station
	ownBoard  *ownboard.Keeper
	roles     *roles.Keeper
	copyTo    copier
	events    *events.Keeper
	shelf     *shelf.Shelf
	changes   feed.Feed[struct{}, struct{}]
	// telling keeps a game from being brought back while the games are told of a backup, when it could be in neither list.
	telling sync.Mutex
	// stopBackups ends the automatic ones, and stopTidying the sweeps for games whose time is up.
	stopBackups, stopTidying func()
}

// system is what a bridge is made from.
type system struct {
	store   store.Store
	ports   devices.Ports
	streams []devices.Stream
	timing  coaching.Timing
	log     *slog.Logger
	// dir and copyTo are the data folder's. They are not set if there is none.
	dir    string
	copyTo copier
	// startBackups begins the automatic ones, and tells a register of the damage that they, or the store, find.
	startBackups func(*damage.Register) (stop func())
}

// Open starts a bridge, with the games that it had before. In a browser there are no ports, and Open
// waits for IndexedDB, so it must not be called from within a js.Func.
func Open(config Config) (_ *Bridge, err error) {
	parts := system{timing: coaching.UsualTiming(), log: cmp.Or(config.Log, slog.New(slog.DiscardHandler))}
	if parts.streams, err = devices.ParseStreams(config.DiceCameras, config.BoardCameras); err != nil {
		return nil, err
	}
	if err := parts.connect(config); err != nil {
		return nil, err
	}
	b, err := assemble(config.Key, parts)
	if err != nil {
		return nil, errors.Join(cannotUse(config.Dir, err), parts.store.Close())
	}
	return b, nil
}

func assemble(key string, parts system) (_ *Bridge, err error) {
	if key == "" {
		if key, err = keptKey(parts.store); err != nil {
			return nil, err
		}
	}
	b := &Bridge{key: seating.Key(key), store: parts.store, scheduler: coaching.NewScheduler(parts.timing, parts.log)}
	if b.damage, err = damage.Open(b.store, parts.log, b.announce); err != nil {
		return nil, err
	}
	b.list = &gamelist.List{Store: b.store, Damage: b.damage}
	if b.players, err = players.Open(players.Config{Store: b.store, List: b.list, Damage: b.damage, Log: parts.log, Changed: b.announce}); err != nil {
		return nil, err
	}
	b.id = keptID(parts.store, parts.log)
	b.roles = roles.Open(roles.Config{Store: b.store, Key: b.key, Dir: parts.dir, Log: parts.log, Changed: b.announce, Damaged: b.damage.Found})
	b.shelf = shelf.New(shelf.Config{Store: b.store, Key: b.key, Damaged: b.damage.Found, Changed: b.announce})
	b.copyTo = parts.copyTo
	roller := dice.Roller{Number: b.store.NumberRoll, Now: time.Now, Chance: random.Unguessable()}
	b.tables = table.New(table.Config{
		Store: b.store, Damage: b.damage, Log: parts.log, Key: b.key, Scheduler: b.scheduler, Roller: roller, Saved: b.saved, Changed: b.announce,
		Hosted:      func() bool { return b.Roles().Hosted },
		Rematched:   func(old, next *table.Table) error { return b.devices.Follow(old, next) },
		Transferred: func(game *table.Table, from, to seating.Holder) { b.events.Transferred(game, from, to) },
	})
	b.startEvents(parts.log)
	b.rolls = &dicelog.Log{Store: b.store, Tables: b.tables, Roller: roller, Changed: b.announce}
	b.sightings = sightings.New(b.store, b.tables, b.rolls)
	b.station = flashing.New(writeFirmware, b.announce)
	parts.ports.Keep, parts.ports.Probe = b.station.Sharing(parts.ports.Keep), b.station.Sharing(parts.ports.Probe)
	b.ownBoard = ownboard.Open(b.store, parts.log, b.announce)
	b.devices, err = devices.Start(devices.Config{
		Store: b.store, Log: parts.log, Ports: parts.ports, Streams: parts.streams, Changed: b.announce,
		Table: func(id string) (devices.Table, error) { return b.tables.Get(id) }, LogRoll: b.rolls.HearRoll, LogSeen: b.sightings.Take,
		OwnBoard: b.ownBoard.Learned,
	})
	if err != nil {
		return nil, err
	}
	b.bin = &tidying.Bin{Store: b.store, List: b.list, Tables: b.tables, Log: parts.log, Release: b.devices.ReleaseAll}
	b.events.FinishHandovers()
	b.tellUntold(parts.log)
	// The first second is left to the phones that are waiting to go on with their games.
	b.players.Prepare(time.Second)
	b.stopBackups, b.stopTidying = parts.startBackups(b.damage), b.bin.Start()
	return b, nil
}

func keptKey(settings store.Settings) (string, error) {
	key, err := settings.Setting("key")
	if err != nil || key != "" {
		return key, err
	}
	// 60 bits, in groups that can be read out and typed.
	key = strings.Join([]string{random.Code(4), random.Code(4), random.Code(4)}, "-")
	return key, settings.SetSetting("key", key)
}

const idSetting = "id"

// keptID makes do with an ID that lasts until the next start if the disk fails, so that a full one does not lock the games away.
func keptID(settings store.Settings, log *slog.Logger) string {
	id, err := settings.Setting(idSetting)
	if id != "" {
		return id
	}
	if id = random.Code(12); err == nil {
		err = settings.SetSetting(idSetting, id)
	}
	if err != nil {
		log.Warn("The table's ID could not be kept, so phones may have to scan its code again after a restart.", "cause", err)
	}
	return id
}

// Close releases the ports and the data folder. It waits for the coach to stop, and for any change that is being
// saved. Afterwards every change that would be stored is refused with ErrStorage.
func (b *Bridge) Close() error {
	b.stopBackups()
	b.stopTidying()
	b.players.Close()
	b.station.Close()
	b.devices.Close()
	b.tables.Close()
	b.scheduler.Close()
	return b.store.Close()
}

// Key is the table key. Whoever has it may see what is public, start games and take free seats.
func (b *Bridge) Key() string { return string(b.key) }

// ID tells this bridge from others on the same computer. It is made once, and kept in the data folder.
func (b *Bridge) ID() string { return b.id }

// Admits reports whether a token is the table key, or a seat token that was given out under that key.
func (b *Bridge) Admits(token string) (bool, error) {
	if b.key.Is(token) {
		return true, nil
	}
	known, err := b.store.KnowsToken(b.key.Pass(token))
	return known, refusal.Storage(err)
}

// Changes signals after any change to any game or device, until ctx ends. Changes in quick succession share a signal.
func (b *Bridge) Changes(ctx context.Context) <-chan struct{} {
	return b.changes.Subscribe(ctx, struct{}{}, 1)
}

func (b *Bridge) saved(number int64) {
	b.list.Saved(number)
	b.players.Saved(number)
	b.events.Saved(number)
}

func (b *Bridge) announce() {
	b.changes.Publish(func(struct{}) (struct{}, bool) { return struct{}{}, true })
}
