package journal

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// These follow the database's name in the names of the files that belong with it.
const (
	logSuffix     = "-wal"
	receiptSuffix = "-receipt"
)

// folderTime is how the name of a folder of kept files gives a time.
const folderTime = "2006-01-02-150405"

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// hasLog reports whether a database's write-ahead log has more than its header.
func hasLog(path string) bool {
	const headerSize = 32
	return sizeOf(path+logSuffix) > headerSize
}

// isBackup reports whether a file is a database that has never had a write-ahead log, as a backup has not.
// Closing the file releases any locks that SQLite has on it in this process, so it must have none.
func isBackup(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	// https://www.sqlite.org/fileformat2.html#the_database_header: the versions at 18 and 19 are 2 once there is a log.
	var header [20]byte
	_, err = io.ReadFull(file, header[:])
	return err == nil && string(header[:16]) == "SQLite format 3\x00" && header[18] == 1 && header[19] == 1
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// syncFolder makes a folder's names outlast a power cut. Windows and some file systems cannot, and SQLite ignores that too.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	return errors.Join(err, file.Sync(), file.Close())
}
