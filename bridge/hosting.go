package bridge

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/pegwarden/pegwarden/bridge/internal/random"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/roles"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// Roles says whether the table has a host, and whether it has a watch-only link. docs/hosting.md describes both.
//
// At a table with a host, taking over any seat only makes a Claim, and only the host's tokens can begin to send a camera's frames.
// It is for the caller to keep the rest of a host's jobs for the host, by IsHost.
type Roles = roles.Status

// Roles returns the table's roles as they stand. Changes signals when they change.
func (b *Bridge) Roles() Roles { return b.roles.Status() }

// IsHost reports whether a token has given the host code, and that code has not been renewed since.
func (b *Bridge) IsHost(token string) bool { return b.roles.IsHost(token) }

// BecomeHost takes the code that is in the data folder's host-code.txt, and returns the token that is now the host's. That is the one
// given, unless it is the table key, which everyone has. A wrong code gives ErrForbidden. The caller must limit guessing.
func (b *Bridge) BecomeHost(token, code string) (string, error) {
	if b.key.Is(token) {
		token = random.Code(seating.TokenLength)
	}
	if err := b.roles.Become(token, code); err != nil {
		return "", err
	}
	return token, nil
}

// StepDown ends the hosting of one of the host's tokens, or of them all. When none is left, the table has no host.
func (b *Bridge) StepDown(token string, everywhere bool) error {
	return b.roles.StepDown(token, everywhere)
}

// HostCode returns the code to one of the host's tokens.
func (b *Bridge) HostCode(token string) (string, error) { return b.roles.Code(token) }

// RenewHostCode returns a new code to one of the host's tokens. All the others stop being the host's.
func (b *Bridge) RenewHostCode(token string) (code string, err error) {
	return b.roles.RenewCode(token)
}

// SetWatching gives the table a new WatchKey, or leaves it with none.
func (b *Bridge) SetWatching(on bool) error { return b.roles.SetWatching(on) }

// copier copies the database to a new file, and returns the games in it that fail their checksums.
type copier = func(ctx context.Context, file string) ([]store.Fault, error)

// BackUpForHost copies the database to a new file, as Backup does but without replaying the games. The copy holds
// every secret, so the players of each unfinished game with secrets are told. If they cannot be, no copy is left.
func (b *Bridge) BackUpForHost(ctx context.Context, file string) error {
	if b.copyTo == nil {
		return refusal.Conflict("There is no data folder to back up.")
	}
	if _, err := b.copyTo(ctx, file); err != nil {
		return refusal.Unreadable("The backup could not be made: %w.", err)
	}
	if err := b.tellOfBackup(); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	return nil
}

func (b *Bridge) tellOfBackup() error {
	b.telling.Lock()
	defer b.telling.Unlock()
	underWay, err := gamesWithSecrets(b.Games)
	if err != nil {
		return err
	}
	for _, id := range underWay {
		if err := b.tellGameOfBackup(id); err != nil {
			return err
		}
	}
	// Otherwise a host could delete a game, download it, and bring it back.
	deleted, err := gamesWithSecrets(func(before int64, limit int) ([]Summary, error) {
		return b.FindGames(GameFilter{State: "deleted"}, before, limit)
	})
	if err != nil {
		return err
	}
	return b.roles.NoteUntold(deleted)
}

func (b *Bridge) tellGameOfBackup(id string) error {
	table, err := b.tables.Get(id)
	if err == nil {
		err = table.TellOfBackup()
	}
	// Nobody can play on in a game that is deleted or damaged. One that the disk has only failed to give may open the next time.
	if errors.Is(err, ErrNotFound) || b.damage.CannotOpen(id) {
		return nil
	}
	return err
}

// tellUntold tells of a backup in any game that was brought back just before Pegwarden stopped.
func (b *Bridge) tellUntold(log *slog.Logger) {
	for _, id := range b.roles.Untold() {
		game, err := b.list.Find(id)
		if err == nil && game.Removed.IsZero() {
			err = b.roles.TellIfUntold(id, b.tellGameOfBackup)
		}
		if err != nil && !errors.Is(err, ErrNotFound) {
			log.Warn("A game's players could not be told that the host has downloaded a backup.", "game", id, "cause", err)
		}
	}
}

// gamesWithSecrets returns the IDs of the games in a list whose players are still keeping secrets from each other.
func gamesWithSecrets(page func(before int64, limit int) ([]Summary, error)) (ids []string, _ error) {
	const pageSize = 1000
	hasSecrets := map[string]bool{}
	for _, info := range engine.Games() {
		hasSecrets[info.ID] = info.Secrets
	}
	for before := int64(0); ; {
		games, err := page(before, pageSize)
		for _, game := range games {
			if hasSecrets[game.Game] && !game.Over && !game.Trial {
				ids = append(ids, game.ID)
			}
		}
		if err != nil || len(games) < pageSize {
			return ids, err
		}
		before = games[len(games)-1].Number
	}
}

// DecideClaim is the host's answer to the view's Claim, which it names by its tag. The game's players are told.
func (t *Table) DecideClaim(tag string, grant bool) error { return t.inner().DecideClaim(tag, grant) }

// FreeSeat is the host's way to empty a seat. The game's players are told. It is refused for a seat with secrets,
// which can only be given to a phone that has made a Claim.
func (t *Table) FreeSeat(seat string) error { return t.inner().FreeSeat(seat) }

// DismissHostNews says that the token has read the view's HostNews, of which it was shown so many.
func (t *Table) DismissHostNews(token string, shown int) error {
	return t.inner().DismissHostNews(token, shown)
}
