package testserver

import (
	"database/sql"
	"errors"
	"path/filepath"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// QueryDatabase runs statements on the database of a server that is not running, and gives the last one's value, if any.
func (s *Server) QueryDatabase(statements string, args ...any) (value int64) {
	s.Helper()
	db, err := sql.Open("sqlite", filepath.Join(s.Dir, "pegwarden.db"))
	expect.NoError(s, err)
	if err = db.QueryRow(statements, args...).Scan(&value); errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	expect.NoError(s, errors.Join(err, db.Close()))
	return value
}

// CopyFirstGame fills the folder of a server that is not running with copies of its first game, up to so many games.
func (s *Server) CopyFirstGame(games int) {
	s.Helper()
	s.QueryDatabase(`BEGIN;
		WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
			INSERT INTO games (number, id, game, created, start) SELECT i, printf('copy%06d', i), game, created, start FROM n, games WHERE number = 1;
		INSERT INTO tables SELECT number, updated, moves, finished, winner, players, state, line_sum, state_sum, history_sum
			FROM games, tables WHERE tables.game = 1 AND number > 1;
		INSERT INTO entries SELECT games.number, entries.number, at, kind, text, source FROM games CROSS JOIN entries WHERE entries.game = 1 AND games.number > 1;
		COMMIT`, games)
}
