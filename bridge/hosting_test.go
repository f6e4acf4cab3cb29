package bridge

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// withSecrets starts a game with secrets, and returns its ID and the token of one of its players.
func withSecrets(t *testing.T, b *Bridge) (id, token string) {
	t.Helper()
	game, token := startWith(t, b, Setup{Game: "gemguardian"}, "north")
	return game.ID(), token
}

func isToldOfABackup(t *testing.T, b *Bridge, id, token string) {
	t.Helper()
	game, err := b.Table(id)
	must(t, err)
	if news := game.View(token).HostNews(); len(news) != 1 {
		t.Fatalf("the player is told %q", news)
	}
}

func TestAKillJustAfterAGameIsBroughtBackDoesNotHideABackup(t *testing.T) {
	stored := store.NewMemory()
	b := inMemory(t, stored)
	id, token := withSecrets(t, b)
	must(t, errors.Join(b.RemoveGame(id), b.tellOfBackup(), b.Close()))
	// A start while it is still deleted must not forget it.
	b = inMemory(t, stored)
	must(t, errors.Join(b.bin.Restore(id), b.Close()))
	isToldOfABackup(t, inMemory(t, stored), id, token)
}

// busyDisk is a store that can fail to give a game for a while.
type busyDisk struct {
	store.Store
	cannotLoad atomic.Bool
}

func (s *busyDisk) Load(id string) (store.Game, []store.Entry, error) {
	if s.cannotLoad.Load() {
		return store.Game{}, nil, errors.New("the disk is busy")
	}
	return s.Store.Load(id)
}

func TestABackupIsRefusedIfAGameCannotBeReadJustThen(t *testing.T) {
	stored := &busyDisk{Store: store.NewMemory()}
	b := inMemory(t, stored)
	id, token := withSecrets(t, b)
	must(t, b.Close())
	b = inMemory(t, stored)
	stored.cannotLoad.Store(true)
	refused(t, b.tellOfBackup(), ErrStorage, "the disk is busy")
	stored.cannotLoad.Store(false)
	must(t, b.tellOfBackup())
	isToldOfABackup(t, b, id, token)
}
