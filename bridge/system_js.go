package bridge

import (
	"context"
	"errors"

	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/devices"
	"github.com/pegwarden/pegwarden/bridge/internal/flashing"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/internal/collection"
	"github.com/pegwarden/pegwarden/internal/indexeddb"
)

var (
	errNoFolder = errors.New("a browser has no data folder")
	errNoPorts  = errors.New("a browser has no serial ports or pins")
)

// connect gives a system what a browser has: a database, and no ports.
func (s *system) connect(config Config) (err error) {
	if config.GPIO || len(config.Serial) > 0 {
		return errNoPorts
	}
	if s.store, err = openDatabase(config.Dir); err != nil {
		return err
	}
	s.startBackups = func(*damage.Register) func() { return func() {} }
	s.ports = devices.Ports{USB: func() []string { return nil }}
	return nil
}

func openDatabase(name string) (store.Store, error) {
	if name == "" {
		return store.NewMemory(), nil
	}
	db, err := indexeddb.Open(name, collection.Format)
	if err != nil {
		return nil, err
	}
	rows, err := collection.InUse(db)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	stored, err := store.OpenKeyed(rows)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return stored, nil
}

// cannotUse leaves a cause as it is, since a browser has only the one place for the games.
func cannotUse(_ string, cause error) error { return cause }

func obstacles() []string { return nil }

func firmwareVersion() string { return "" }

func writeFirmware(context.Context, flashing.Order, func(string, int)) (string, error) {
	return "", errNoPorts
}

func backUp(string, string) ([]store.Fault, error) { return nil, errNoFolder }

func restore(string, string) (string, []store.Fault, error) { return "", nil, errNoFolder }

func peekUnfinished(string) ([]store.Game, error) { return nil, errNoFolder }
