package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// A backup's copy has the first of these names until it has been checked, and the second until it takes the database's place.
const (
	uncheckedSuffix = ".unchecked"
	restoringSuffix = ".restoring"
)

const replacedPrefix = "replaced-"

// Restore makes a copy of a backup the database of a folder that no bridge is using, and checks its games as Backup does.
// It returns the folder to which it has moved the files that were there, or "" if there were none.
// A database that has fewer changes than the receipt beside it is restored too, and the error says so.
func Restore(ctx context.Context, dir, file string, replay Replay) (keptIn string, _ []store.Fault, _ error) {
	if info, err := os.Stat(file); err != nil {
		return "", nil, fmt.Errorf("cannot read the backup: %w", err)
	} else if info.IsDir() {
		return "", nil, fmt.Errorf("%s is a folder; name the backup's file", file)
	}
	lock, err := takeFolder(dir)
	if err != nil {
		return "", nil, err
	}
	defer lock.Close()
	path := filepath.Join(dir, FileName)
	address, owed := sourceOf(file)
	var faults []store.Fault
	if err = removeIfThere(path + uncheckedSuffix); err == nil {
		faults, err = copyAndCheck(ctx, address, path+uncheckedSuffix, replay)
	}
	var restored int64
	if err == nil && owed > 0 {
		restored, err = ChangesIn(path + uncheckedSuffix)
	}
	if errors.Is(err, errDamaged) {
		err = errors.New("it is damaged, or is not a backup")
	}
	if err != nil {
		return "", nil, fmt.Errorf("nothing was changed, because %s cannot be restored: %w", file, err)
	}
	if keptIn, err = putInPlace(path); err != nil {
		return keptIn, nil, fmt.Errorf("cannot put the backup in the place of %s: %w", path, err)
	}
	if restored < owed {
		err = fmt.Errorf("the backup has been restored, but it lacks the last %s saved in it, because %s is damaged or missing",
			prose.Counted(int(owed-restored), "change that was", "changes that were"), file+logSuffix)
	}
	return keptIn, faults, err
}

// sourceOf returns the address at which a backup is read, and how many changes it should have, or 0 if that is not known.
// It takes in a log and a receipt that lie beside the file only if they are the file's own.
func sourceOf(file string) (address string, owed int64) {
	if isBackup(file) {
		return alone(file), 0
	}
	if owed = readReceipt(file).changes; !hasLog(file) {
		return alone(file), owed
	}
	if _, err := ledgerOfStopped(file); errors.Is(err, errForeignLog) {
		return alone(file), 0
	}
	return withItsLog(file), owed
}

// putInPlace makes the copy, which has been checked, the database.
func putInPlace(path string) (keptIn string, err error) {
	_, keptIn = cutShort(path)
	if err := os.Rename(path+uncheckedSuffix, path+restoringSuffix); err != nil {
		return "", err
	}
	syncFolder(filepath.Dir(path))
	if keptIn, err = setAside(path, keptIn); err != nil {
		return keptIn, err
	}
	defer syncFolder(filepath.Dir(path))
	return keptIn, os.Rename(path+restoringSuffix, path)
}

// setAside moves a database's files to keptIn, or to a new folder beside them if that is "" or has such a file.
// The database goes first, so that it is never found without its log.
func setAside(path, keptIn string) (_ string, err error) {
	dir := filepath.Dir(path)
	for _, suffix := range []string{"", logSuffix, "-shm", "-journal", receiptSuffix} {
		if !exists(path + suffix) {
			continue
		}
		if keptIn == "" || exists(filepath.Join(keptIn, FileName+suffix)) {
			if keptIn, err = os.MkdirTemp(dir, replacedPrefix+time.Now().Format(folderTime)+"-"); err != nil {
				return "", err
			}
		}
		if err := os.Rename(path+suffix, filepath.Join(keptIn, FileName+suffix)); err != nil {
			return keptIn, err
		}
		syncFolder(keptIn)
		syncFolder(dir)
	}
	return keptIn, nil
}

// cutShort reports whether a restore stopped with no database in place, and names the latest folder in which one was set aside, if any.
func cutShort(path string) (was bool, keptIn string) {
	if !exists(path+restoringSuffix) || exists(path) {
		return false, ""
	}
	dir := filepath.Dir(path)
	kept, _ := fs.Glob(os.DirFS(dir), replacedPrefix+"*/"+FileName)
	if len(kept) == 0 {
		return true, ""
	}
	return true, filepath.Join(dir, filepath.Dir(slices.Max(kept)))
}

// checkRestoreEnded keeps a folder whose database has been set aside from being taken for a new one.
func checkRestoreEnded(path string) error {
	const again = `a restore was cut short; run "pegwarden restore" again`
	if was, keptIn := cutShort(path); keptIn != "" {
		return fmt.Errorf("%s. The database that it was replacing is in %s", again, keptIn)
	} else if was {
		return errors.New(again)
	}
	return nil
}
