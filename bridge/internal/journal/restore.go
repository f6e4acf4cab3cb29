package journal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// restoringSuffix names a backup's copy until it takes the database's place.
const restoringSuffix = ".restoring"

// Restore makes a copy of a backup the database of a folder that no bridge is using, and checks its games as Backup does.
// It returns the folder to which it has moved the files that were there, or "" if there were none.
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
	var faults []store.Fault
	if err = removeIfThere(path + restoringSuffix); err == nil {
		faults, err = copyAndCheck(ctx, addressOfBackup(file), path+restoringSuffix, replay)
	}
	if errors.Is(err, errDamaged) {
		err = errors.New("it is damaged, or is not a backup")
	}
	if err != nil {
		return "", nil, fmt.Errorf("nothing was changed, because %s cannot be restored: %w", file, err)
	}
	if keptIn, err = setAside(path); err == nil {
		err = os.Rename(path+restoringSuffix, path)
	}
	if err != nil {
		return keptIn, nil, fmt.Errorf("cannot put the backup in the place of %s: %w", path, err)
	}
	syncFolder(dir)
	return keptIn, faults, nil
}

// addressOfBackup takes in a log that lies beside the file only if it is the file's own.
func addressOfBackup(file string) string {
	if hasLog(file) {
		if _, err := ledgerOfStopped(file); !errors.Is(err, errForeignLog) {
			return withItsLog(file)
		}
	}
	return alone(file)
}

// setAside moves a database's files to a new folder beside them. The database goes first, so that it is never found without its log.
func setAside(path string) (keptIn string, err error) {
	dir := filepath.Dir(path)
	for _, suffix := range []string{"", logSuffix, "-shm", "-journal", receiptSuffix} {
		if !exists(path + suffix) {
			continue
		}
		if keptIn == "" {
			if keptIn, err = os.MkdirTemp(dir, "replaced-"+time.Now().Format(folderTime)+"-"); err != nil {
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

// checkRestoreEnded keeps a folder whose database has been set aside from being taken for a new one.
func checkRestoreEnded(path string) error {
	if exists(path+restoringSuffix) && !exists(path) {
		return errors.New(`a restore was cut short; run "pegwarden restore" again`)
	}
	return nil
}
