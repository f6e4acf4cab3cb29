//go:build !js

package bridge

import (
	"cmp"
	"context"

	"github.com/pegwarden/pegwarden/bridge/internal/backups"
	"github.com/pegwarden/pegwarden/bridge/internal/devices"
	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/gpio"
	"github.com/pegwarden/pegwarden/bridge/internal/journal"
	"github.com/pegwarden/pegwarden/bridge/internal/link"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// connect gives a system this computer's SQLite file, serial ports and pins.
func (s *system) connect(config Config) (err error) {
	var heads []gpio.Head
	if config.GPIO {
		if heads, err = gpio.Find(config.Pins); err != nil {
			return err
		}
	}
	stored, err := journal.Open(config.Dir, func(fault error) { s.log.Error("Nothing can be saved.", "folder", config.Dir, "cause", fault) })
	if err != nil {
		return err
	}
	s.store = stored
	s.startBackups = func(found func(store.Fault)) func() {
		// The checksums are checked, but the games are not replayed, which on a small computer could take minutes.
		copyTo := func(ctx context.Context, to string) ([]store.Fault, error) {
			return journal.Backup(ctx, config.Dir, to, nil)
		}
		return backups.Keeper{Dir: config.Dir, Log: s.log, Changes: stored.Changes, ChangesIn: journal.ChangesIn, Copy: copyTo, Found: found}.Start()
	}
	s.ports = devices.Ports{Serial: config.Serial, Pins: map[string]devices.Serve{}, Keep: link.Keep, Probe: link.Probe, USB: link.USBPorts, Foresee: link.Foresee}
	for _, head := range heads {
		s.ports.Pins[head.Port] = func(ctx context.Context, _ string, host wire.Host) { head.Keep(ctx, stored, host) }
	}
	return nil
}

func obstacles() []string { return link.Obstacles() }

func backUp(dir, file string) ([]store.Fault, error) {
	return journal.Backup(context.Background(), dir, file, checkGame)
}

func restore(dir, file string) (keptIn string, _ []store.Fault, _ error) {
	return journal.Restore(context.Background(), dir, file, checkGame)
}

func checkGame(row store.Game, entries []store.Entry) error {
	return cmp.Or(table.Replay(row, entries), gamelist.Check(row))
}

func peekUnfinished(dir string) ([]store.Game, error) { return journal.PeekUnfinished(dir) }
