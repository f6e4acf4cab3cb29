// Package backups makes a data folder's automatic backups, and deletes the oldest.
package backups

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

const (
	folderName = "backups"
	// quietTime is how long nothing must have changed, so that a backup does not compete with play.
	quietTime = time.Minute
	// interval is the least time between two backups.
	interval = time.Hour
	// kept is how many are kept of the sound ones, and of those with a damaged game. So those never push out the last sound ones.
	kept = 4
	// oldAge is the age of one more that is kept, for a fault that nobody notices until the next day.
	oldAge = 24 * time.Hour
	// nameTime is how a backup's name gives the local time.
	nameTime = "2006-01-02-1504"
)

// Backup is one automatic backup.
type Backup struct {
	Path string
	// Damaged is true if any game in it was found to be.
	Damaged bool
	// number orders them, since a Raspberry Pi's clock can go back.
	number int
	made   time.Time
}

var namePattern = regexp.MustCompile(`^(\d+)-(\d{4}-\d\d-\d\d-\d{4})(-damaged)?\.db$`)

// List returns a data folder's automatic backups, newest first.
func List(dir string) (found []Backup, _ error) {
	files, err := os.ReadDir(filepath.Join(dir, folderName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, file := range files {
		if parts := namePattern.FindStringSubmatch(file.Name()); parts != nil {
			number, _ := strconv.Atoi(parts[1])
			made, _ := time.ParseInLocation(nameTime, parts[2], time.Local)
			found = append(found, Backup{filepath.Join(dir, folderName, file.Name()), parts[3] != "", number, made})
		}
	}
	slices.SortFunc(found, func(a, b Backup) int { return cmp.Compare(b.number, a.number) })
	return found, err
}

// Keeper backs up one data folder.
type Keeper struct {
	Dir string
	Log *slog.Logger
	// Changes counts the changes that the database has saved, and ChangesIn those that a backup has.
	Changes   func() int64
	ChangesIn func(file string) (int64, error)
	// Copy makes a backup in a new file, and Found hears of each damaged game in one.
	Copy  func(ctx context.Context, to string) ([]store.Fault, error)
	Found func(store.Fault)
}

// Start makes backups until stop is called, which abandons any that is being made.
func (k Keeper) Start() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { k.keep(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

func (k Keeper) keep(ctx context.Context) {
	var lastTried time.Time
	// backedUp saves asking the newest backup, every minute that the table stands idle.
	backedUp := int64(-1)
	for {
		changes := k.Changes()
		select {
		case <-ctx.Done():
			return
		case <-time.After(quietTime):
		}
		if changes != k.Changes() || changes == backedUp || time.Since(lastTried) < interval || k.hasRecent() {
			continue
		}
		if k.newestHas(changes) {
			backedUp = changes
			continue
		}
		lastTried = time.Now()
		if err := k.backUp(ctx); err != nil && ctx.Err() == nil {
			k.Log.Warn("The automatic backup could not be made. It will be tried again in an hour.", "cause", err)
		}
	}
}

// hasRecent reports whether a backup was made within the interval, perhaps before this start. A clock that has gone back holds none up.
func (k Keeper) hasRecent() bool {
	found, _ := List(k.Dir)
	return slices.ContainsFunc(found, func(backup Backup) bool {
		age := time.Since(backup.made)
		return age >= 0 && age < interval
	})
}

func (k Keeper) newestHas(changes int64) bool {
	found, _ := List(k.Dir)
	if len(found) == 0 {
		return false
	}
	has, err := k.ChangesIn(found[0].Path)
	return err == nil && has == changes
}

func (k Keeper) backUp(ctx context.Context) error {
	earlier, err := List(k.Dir)
	if err != nil {
		return err
	}
	// It has a backup's name only once it is whole. A power cut may have left the last one, and SQLite's journal of it.
	partial := filepath.Join(k.Dir, folderName, "partial")
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(partial, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	made := filepath.Join(partial, "backup.db")
	faults, err := k.Copy(ctx, made)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		k.Found(fault)
	}
	number, damaged := append(earlier, Backup{})[0].number+1, len(faults) > 0
	name := fmt.Sprintf("%04d-%s", number, time.Now().Format(nameTime))
	if damaged {
		name += "-damaged"
	}
	if err := os.Rename(made, filepath.Join(k.Dir, folderName, name+".db")); err != nil {
		return err
	}
	return k.thinOut(slices.DeleteFunc(earlier, func(backup Backup) bool { return backup.Damaged != damaged }))
}

// thinOut deletes those that are no longer needed of the backups, newest first, that came before a new one.
func (k Keeper) thinOut(earlier []Backup) (err error) {
	old := slices.IndexFunc(earlier, func(backup Backup) bool { return time.Since(backup.made) >= oldAge })
	if old < 0 {
		// Otherwise none might last long enough.
		old = len(earlier) - 1
	}
	// This one has what the database has lost, by being emptied or replaced.
	ahead := slices.IndexFunc(earlier, func(backup Backup) bool {
		has, err := k.ChangesIn(backup.Path)
		return err == nil && has > k.Changes()
	})
	for i, backup := range earlier {
		if i >= kept-1 && i != old && i != ahead {
			err = errors.Join(err, os.Remove(backup.Path))
		}
	}
	return err
}
