package journal

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// maxSizeCheckedAtOpen is the largest database, in bytes, whose every page is checked before Open returns. It holds
// some hundreds of games. A larger one is checked just after, so that starting takes no longer.
const maxSizeCheckedAtOpen = 1 << 20

// integrityCheck checks a database through a connection that cannot write. While that is open, closing the
// other one does not copy the write-ahead log into the file, so a file that is refused stays as it was.
type integrityCheck struct {
	db   *sql.DB
	conn *sql.Conn
	stop context.CancelFunc
	// done is closed once fault is set. Nothing is written until then.
	done  chan struct{}
	fault error
}

// checkSize refuses what SQLite would take for a new database: it would write over a lone byte, and delete the log.
func checkSize(path string) error {
	if size := sizeOf(path); size == 1 || size == 0 && sizeOf(path+logSuffix) > 0 {
		return fmt.Errorf("%w (it has lost its content)", errDamaged)
	}
	return nil
}

// start returns the database's format, and begins to check its pages. A fault that is found after it has
// returned goes to late. Whatever the error, the check is to be closed.
func (i *integrityCheck) start(path string, late func(error)) (format int, err error) {
	var ctx context.Context
	ctx, i.stop = context.WithCancel(context.Background())
	i.done = make(chan struct{})
	if i.db, err = sql.Open("sqlite", withItsLog(path)); err == nil {
		i.conn, err = i.db.Conn(ctx)
	}
	if err == nil {
		format, err = checkFormat(ctx, i.conn)
	}
	if err != nil || sizeOf(path) <= maxSizeCheckedAtOpen {
		if i.fault = err; err == nil {
			i.fault = checkPages(ctx, i.conn)
		}
		close(i.done)
		return format, i.fault
	}
	go func() {
		defer close(i.done)
		if i.fault = checkPages(ctx, i.conn); i.fault != nil && ctx.Err() == nil {
			late(i.fault)
		}
	}()
	return format, nil
}

func checkPages(ctx context.Context, conn *sql.Conn) error {
	var verdict string
	// A small cache, as each page is read once.
	if err := conn.QueryRowContext(ctx, "PRAGMA cache_size = 32; PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return explain(err)
	} else if verdict != "ok" {
		return fmt.Errorf("%w (%s)", errDamaged, verdict[strings.LastIndexByte(verdict, '\n')+1:])
	}
	return nil
}

// wait returns what the check found, once it has ended.
func (i *integrityCheck) wait() error {
	<-i.done
	return i.fault
}

// finish cuts the check short, and reports whether it had found the database sound.
func (i *integrityCheck) finish() bool {
	if i.stop == nil {
		return false
	}
	i.stop()
	return i.wait() == nil
}

func (i *integrityCheck) close() error { return disconnect(i.db, i.conn) }

// rollBack ends a change that was cut short before the database had a write-ahead log, as only a writer can.
func rollBack(path string) error {
	if sizeOf(path+"-journal") == 0 {
		return nil
	}
	db, err := sql.Open("sqlite", addressOf(path))
	if err != nil {
		return err
	}
	_, err = db.Exec("PRAGMA schema_version")
	return errors.Join(err, db.Close())
}

// failed explains a statement's error. If that is damage, nothing more is written. The caller holds j.mu.
func (j *Journal) failed(err error) error {
	if err = explain(err); errors.Is(err, errDamaged) {
		j.damage = err
	}
	return err
}
