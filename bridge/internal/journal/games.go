package journal

import (
	"database/sql"
	"errors"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// Save stores a change.
func (j *Journal) Save(change store.Change) error {
	var number int64
	err := j.transact(func(tx *transaction) {
		if change.Game != nil {
			number = saveGame(tx, change)
		}
		if change.Detach != "" {
			tx.exec(`DELETE FROM attachments WHERE serial = ?`, change.Detach)
		}
		if event := change.Event; event != nil {
			tx.exec(`INSERT INTO device_events VALUES (?, ?, ?)`, event.Serial, event.Boot, event.Number)
		}
		for _, roll := range change.Rolls {
			saveRoll(tx, roll)
		}
		for _, picture := range change.Pictures {
			savePicture(tx, picture)
		}
		if change.Settled != "" {
			tx.exec(`DELETE FROM sightings WHERE id = ?`, change.Settled)
		}
		if change.Sighting != nil {
			saveSighting(tx, *change.Sighting)
		}
	})
	if err == nil && change.Game != nil {
		change.Game.Number = number
	}
	return err
}

func saveGame(tx *transaction, change store.Change) (number int64) {
	game := change.Game
	if number = game.Number; number == 0 {
		number = tx.insert(`INSERT INTO games (id, game, created, start) VALUES (?, ?, ?, ?)`, game.ID, game.Game, game.Created.UnixMilli(), game.Start)
		// No game is ever deleted, so the number counts them.
		if number > store.MaxGames {
			tx.err = store.ErrTooManyGames
		}
	}
	tx.exec(`INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?, ?)`,
		number, game.Updated.UnixMilli(), game.Moves, game.Finished, game.Winner, game.Players, game.State)
	for _, entry := range change.Entries {
		tx.exec(`INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)`, number, entry.Number, entry.At.UnixMilli(), entry.Kind, entry.Text, entry.Source)
	}
	if change.Token != "" {
		tx.exec(`INSERT OR IGNORE INTO tokens VALUES (?)`, change.Token)
	}
	if change.Attach != "" {
		tx.exec(`INSERT OR REPLACE INTO attachments VALUES (?, ?)`, change.Attach, number)
	}
	return number
}

const selectGames = `SELECT number, id, games.game, created, updated, moves, finished, winner, players, `

func scanGame(rows *sql.Rows, game *store.Game) error {
	return rows.Scan(&game.Number, &game.ID, &game.Game, millis{&game.Created}, millis{&game.Updated},
		&game.Moves, &game.Finished, &game.Winner, &game.Players, &game.State, &game.Start)
}

// Games lists the games below a number, newest first, without their Start.
func (j *Journal) Games(below int64, limit int) ([]store.Game, error) {
	return collect(j, scanGame, selectGames+`state, '' FROM games JOIN tables ON tables.game = number WHERE number < ? ORDER BY number DESC LIMIT ?`, below, limit)
}

// Load returns a game with all its entries.
func (j *Journal) Load(id string) (store.Game, []store.Entry, error) {
	games, err := collect(j, scanGame, selectGames+`state, start FROM games JOIN tables ON tables.game = number WHERE id = ?`, id)
	if err != nil {
		return store.Game{}, nil, err
	}
	if len(games) == 0 {
		return store.Game{}, nil, store.ErrNoGame
	}
	entries, err := collect(j, func(rows *sql.Rows, entry *store.Entry) error {
		return rows.Scan(&entry.Number, millis{&entry.At}, &entry.Kind, &entry.Text, &entry.Source)
	}, `SELECT number, at, kind, text, source FROM entries WHERE game = ? ORDER BY number`, games[0].Number)
	return games[0], entries, err
}

// KnowsToken reports whether a seat token with this hash was ever given out.
func (j *Journal) KnowsToken(hash string) (bool, error) {
	found, err := j.text(`SELECT hash FROM tokens WHERE hash = ?`, hash)
	return found != "", err
}

// Attachments returns the ID of the game that each device serves, by serial number.
func (j *Journal) Attachments() (map[string]string, error) {
	pairs, err := collect(j, func(rows *sql.Rows, pair *[2]string) error { return rows.Scan(&pair[0], &pair[1]) },
		`SELECT serial, id FROM attachments JOIN games ON number = attachments.game`)
	attached := map[string]string{}
	for _, pair := range pairs {
		attached[pair[0]] = pair[1]
	}
	return attached, err
}

// Handled reports whether a device's event has been acted on.
func (j *Journal) Handled(event store.DeviceEvent) (bool, error) {
	found, err := j.text(`SELECT 'yes' FROM device_events WHERE serial = ? AND boot = ? AND number = ?`, event.Serial, event.Boot, event.Number)
	return found != "", err
}

// millis scans a column of Unix milliseconds.
type millis struct{ into *time.Time }

func (m millis) Scan(value any) error {
	count, ok := value.(int64)
	if !ok {
		return errors.New("a time is not a number")
	}
	*m.into = time.UnixMilli(count).UTC()
	return nil
}
