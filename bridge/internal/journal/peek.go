package journal

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// PeekUnfinished reads the games under way, without their Start, beside whatever bridge has the folder.
func PeekUnfinished(dir string) ([]store.Game, error) {
	path, err := databaseIn(dir)
	if err != nil {
		return nil, err
	}
	games, err := peek(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, explain(err))
	}
	return games, nil
}

// databaseIn finds the database of a folder that must have one already.
func databaseIn(dir string) (string, error) {
	path := filepath.Join(dir, FileName)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("cannot read the games in %s: %w; name the table's folder with --data", dir, err)
	}
	if err := checkSize(path); err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return path, nil
}

func peek(path string) ([]store.Game, error) {
	reader, err := openReader(withItsLog(path))
	if err != nil {
		return nil, err
	}
	defer reader.closeReader()
	return reader.listGames(`NOT finished AND removals.game IS NULL ORDER BY number`)
}

// withItsLog is the address at which a database is read as a bridge would find it.
func withItsLog(path string) string { return addressOf(path) + "&mode=ro" }

// alone is the address at which a file that nothing is writing is read by itself, whatever lies beside it.
func alone(path string) string { return withItsLog(path) + "&immutable=1" }

// openReader returns a Journal that only reads, in whichever format the database has. closeReader ends it.
func openReader(address string) (_ *Journal, err error) {
	reader, ctx := &Journal{prepared: map[string]*sql.Stmt{}}, context.Background()
	if reader.db, err = sql.Open("sqlite", address); err == nil {
		reader.conn, err = reader.db.Conn(ctx)
	}
	if err == nil {
		reader.format, err = checkFormat(ctx, reader.conn)
	}
	if err != nil {
		reader.closeReader()
		return nil, explain(err)
	}
	return reader, nil
}

// closeReader has no error to give, as nothing was written.
func (j *Journal) closeReader() { _ = j.closeConnection() }
