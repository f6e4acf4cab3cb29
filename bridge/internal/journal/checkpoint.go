package journal

import (
	"context"
	"time"
)

const (
	// checkpointEvery is the most changes between checkpoints. A short log soon starts over, and a sync is quicker
	// when the file has not grown. Left to itself, SQLite would make one move in a few hundred wait for a checkpoint.
	checkpointEvery = 128
	// quietTime is how long after the last change a checkpoint is made. Damage to the log costs all that follows it there.
	quietTime = 2 * time.Second
)

// planCheckpoint follows each change. The caller holds j.mu.
func (j *Journal) planCheckpoint() {
	if j.changes%checkpointEvery == 0 {
		go j.checkpoint()
	}
	j.checkpointWhenQuiet()
}

func (j *Journal) checkpointWhenQuiet() {
	if j.quiet == nil {
		j.quiet = time.AfterFunc(quietTime, j.checkpoint)
	} else {
		j.quiet.Reset(quietTime)
	}
}

// checkpoint copies the log into the file, and starts the log over. It may fail: the log then only grows.
func (j *Journal) checkpoint() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.damage != nil {
		return
	}
	var busy bool
	var logged, copied int
	if err := j.conn.QueryRowContext(context.Background(), "PRAGMA wal_checkpoint").Scan(&busy, &logged, &copied); err != nil {
		return
	}
	// A backup is still reading the file as it was.
	if busy || copied < logged {
		j.checkpointWhenQuiet()
		return
	}
	// The next write starts the log over, which takes a sync of its own, so that write must not be a move. Until then
	// a restart would read the old log again, and if that were damaged, lay its first part over the newer file.
	_ = j.commit(func(tx *transaction) {
		tx.exec(`UPDATE ledger SET previous_mark = mark, mark = hex(randomblob(?))`, markLength/2)
	})
}

// beginLog empties the log that was found. It does so twice, which gives the file a mark that no copy from before this start has.
func (j *Journal) beginLog() {
	begin := func() {
		if j.integrityCheck.wait() == nil {
			j.checkpoint()
			j.checkpoint()
		}
	}
	select {
	case <-j.integrityCheck.done:
		begin()
	default:
		go begin()
	}
}
