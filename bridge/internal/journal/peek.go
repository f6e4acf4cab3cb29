package journal

import (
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

func peek(path string) (games []store.Game, _ error) {
	db, err := openToRead(path)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rows, err := db.Query(selectGames + `state, '' FROM games JOIN tables ON tables.game = number WHERE NOT finished ORDER BY number`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		games = append(games, store.Game{})
		if err := scanGame(rows, &games[len(games)-1]); err != nil {
			return nil, err
		}
	}
	return games, rows.Err()
}
