// Package bridge is the physical table: it reads the board, the cauldron and cameras, referees live games
// with package engine, stores them, and gives each viewer what that viewer may know.
//
// A token, in this package, is the table key or a seat token. A call that changes a game returns
// once the change is on disk, and nobody hears of the change before that.
package bridge

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"weak"

	"github.com/pegwarden/pegwarden/bridge/internal/gpio"
	"github.com/pegwarden/pegwarden/bridge/internal/journal"
)

// Config says where a bridge keeps its data, and which ports it opens.
type Config struct {
	// Dir is the data folder. One bridge at a time may use it.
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
	// Log hears of devices and of failures. It may be nil.
	Log *slog.Logger
}

// Bridge is the games and devices of one table. It is safe for concurrent use.
//
// Locks are taken in the order: rig, loaded, Table.
type Bridge struct {
	journal *journal.Journal
	log     *slog.Logger
	key     string
	rig     *rig
	changed feed[struct{}]

	// amending makes corrections to the dice log one at a time. It is taken before any other lock.
	amending sync.Mutex

	loaded      loaded
	newest      newest
	readingLong sync.Mutex
}

// Open starts a bridge, with the games that it had before.
func Open(config Config) (*Bridge, error) {
	streams, err := parseStreams(config.DiceCameras)
	if err != nil {
		return nil, err
	}
	var heads []gpio.Head
	if config.GPIO {
		if heads, err = gpio.Find(config.Pins); err != nil {
			return nil, err
		}
	}
	log := cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	stored, err := journal.Open(config.Dir, func(fault error) { log.Error("Nothing can be saved.", "folder", config.Dir, "cause", fault) })
	if err != nil {
		return nil, err
	}
	b := &Bridge{journal: stored, log: log, key: config.Key}
	b.loaded.tables, b.loaded.making = map[string]weak.Pointer[Table]{}, map[string]chan struct{}{}
	if b.key == "" {
		b.key, err = keptKey(stored)
	}
	if err == nil {
		err = b.startRig(config.Serial, heads)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the data folder %s: %w", config.Dir, err), stored.Close())
	}
	b.rig.openStreams(streams)
	return b, nil
}

func keptKey(stored *journal.Journal) (string, error) {
	key, err := stored.Setting("key")
	if err != nil || key != "" {
		return key, err
	}
	// 60 bits, in groups that can be read out and typed.
	key = strings.Join([]string{randomCode(4), randomCode(4), randomCode(4)}, "-")
	return key, stored.SetSetting("key", key)
}

// Close releases the ports and the data folder.
func (b *Bridge) Close() error {
	b.rig.stop()
	b.loaded.halt()
	return b.journal.Close()
}

// Key is the table key. Whoever has it may see what is public, start games and take free seats.
func (b *Bridge) Key() string { return b.key }

// Admits reports whether a token is the table key, or a seat token that was given out under that key.
func (b *Bridge) Admits(token string) (bool, error) {
	if subtle.ConstantTimeCompare([]byte(token), []byte(b.key)) == 1 {
		return true, nil
	}
	known, err := b.journal.KnowsToken(b.passOf(token))
	return known, storageFailure(err)
}

// passOf ties a seat token to the table key, so that changing the key shuts everyone out.
func (b *Bridge) passOf(token string) string { return hashOf(hashOf(b.key) + token) }

// Changes signals after any change to any game or device, until ctx ends. Changes in quick succession share a signal.
func (b *Bridge) Changes(ctx context.Context) <-chan struct{} { return b.changed.subscribe(ctx, "", 1) }

func (b *Bridge) announce() { b.changed.publish(func(string) struct{} { return struct{}{} }) }
