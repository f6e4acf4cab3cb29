package journal

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// receipt says how many changes had been saved, and when the last was. It is kept outside the database, to be
// compared with the ledger at the next start. It is written after each change is on disk, and is never synced.
// So it costs a move no wait, and a power cut can leave it behind or spoilt, but never ahead.
type receipt struct {
	changes int64
	at      time.Time
}

// readReceipt returns a receipt for nothing if there is no sound one.
func readReceipt(path string) receipt {
	text, _ := os.ReadFile(path + receiptSuffix)
	var changes, at, sum int64
	if _, err := fmt.Sscan(string(text), &changes, &at, &sum); err != nil || sum != checksum(changes, at) {
		return receipt{}
	}
	return receipt{changes, time.Unix(at, 0)}
}

// dropReceiptOfReplaced forgets what was saved in a database whose place a backup has been given.
func dropReceiptOfReplaced(path string) error {
	if hasLog(path) || !exists(path+receiptSuffix) || !isBackup(path) {
		return nil
	}
	defer syncFolder(filepath.Dir(path))
	return os.Remove(path + receiptSuffix)
}

type receiptFile struct {
	path string
	file *os.File
}

// write ignores a failure, as the change has been saved, and a receipt that is behind does no harm.
func (r *receiptFile) write(changes int64) {
	if r.file == nil {
		r.file, _ = os.OpenFile(r.path, os.O_WRONLY|os.O_CREATE, 0o600)
	}
	// Always of one length, so that each covers the last.
	at := time.Now().Unix()
	_, _ = r.file.WriteAt(fmt.Appendf(nil, "%20d %20d %10d\n", changes, at, checksum(changes, at)), 0)
}

func (r *receiptFile) close() { _ = r.file.Close() }
