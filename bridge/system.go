//go:build !js

package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/backups"
	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/devices"
	"github.com/pegwarden/pegwarden/bridge/internal/flash"
	"github.com/pegwarden/pegwarden/bridge/internal/flashing"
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
	if err := s.openFolder(config.Dir); err != nil {
		return err
	}
	s.ports = devices.Ports{Serial: config.Serial, Pins: map[string]devices.Serve{}, Keep: link.Keep, Probe: link.Probe, USB: link.USBPorts, Foresee: link.Foresee}
	for _, head := range heads {
		s.ports.Pins[head.Port] = func(ctx context.Context, _ string, host wire.Host) { head.Keep(ctx, s.store, host) }
	}
	return nil
}

func (s *system) openFolder(dir string) error {
	// A context, as the damage may be found before there is a register to tell.
	damaged, foundDamage := context.WithCancelCause(context.Background())
	stored, err := journal.Open(dir, func(fault error) {
		s.log.Error("Nothing can be saved.", "folder", dir, "cause", fault)
		foundDamage(fault)
	})
	if err != nil {
		return err
	}
	if err := noteIfEmptied(stored, dir); err != nil {
		return errors.Join(cannotUse(dir, err), stored.Close())
	}
	// The checksums are checked, but the games are not replayed, which on a small computer could take minutes.
	copyTo := func(ctx context.Context, to string) ([]store.Fault, error) {
		faults, err := journal.Backup(ctx, dir, to, nil)
		if journal.IsDamage(err) {
			foundDamage(err)
		}
		return faults, err
	}
	s.store, s.dir, s.copyTo = stored, dir, copyTo
	s.startBackups = func(register *damage.Register) func() {
		context.AfterFunc(damaged, register.FoundInDatabase)
		return backups.Keeper{Dir: dir, Log: s.log, Changes: stored.Changes, ChangesIn: journal.ChangesIn, Copy: copyTo, Found: register.Found}.Start()
	}
	return nil
}

func cannotUse(dir string, cause error) error {
	return fmt.Errorf("cannot use the data folder %s: %w", dir, cause)
}

// noteIfEmptied notices a new database in a folder that has backups. After a clean stop, they are the only sign that there was another.
func noteIfEmptied(stored store.Store, dir string) error {
	found, _ := backups.List(dir)
	if id, err := stored.Setting(idSetting); err != nil || id != "" || len(found) == 0 {
		return nil //nolint:nilerr // the bridge does without an ID that cannot be read
	}
	// An earlier release's database has games, and no ID.
	if games, err := stored.Games(math.MaxInt64, 1); err != nil || len(games) > 0 {
		return err
	}
	return stored.SetSetting(store.EmptiedSetting, "yes")
}

func obstacles() []string { return link.Obstacles() }

func firmwareVersion() string { return flash.Version() }

func writeFirmware(ctx context.Context, order flashing.Order, report func(string, int)) (string, error) {
	return flash.Write(ctx, order, report)
}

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
