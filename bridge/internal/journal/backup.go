package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a folder's database, as it stands at one moment, to a new file, beside whatever bridge has the folder.
func Backup(dir, to string) error {
	path, err := databaseIn(dir)
	if err != nil {
		return err
	}
	// Made first, as it will hold the table key, and SQLite would make it readable by all.
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and has been left as it is; name a new file", to)
	} else if err != nil {
		return fmt.Errorf("cannot make the backup: %w", err)
	}
	if err := errors.Join(vacuumInto(path, to), file.Sync(), file.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot copy %s to %s: %w", path, to, explain(err)), os.Remove(to))
	}
	return nil
}

func vacuumInto(path, to string) error {
	// Absolute, so that no name is taken for a URI.
	to, err := filepath.Abs(to)
	if err != nil {
		return err
	}
	db, err := openToRead(path)
	if err != nil {
		return err
	}
	ctx := context.Background()
	conn, err := db.Conn(ctx)
	// The copying passes over some kinds of damage, and would give a backup that only looks whole.
	if err == nil {
		err = checkPages(ctx, conn)
	}
	if err == nil {
		_, err = conn.ExecContext(ctx, `VACUUM INTO ?`, to)
	}
	return errors.Join(err, disconnect(db, conn))
}
