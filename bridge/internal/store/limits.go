package store

import "fmt"

// Every Store keeps to these limits.
const (
	// MaxGames keeps a script that has run wild from filling the disk with games.
	MaxGames = 100_000
	// MaxPictures is how many rolls keep their pictures. At up to 8 KiB each, that is under 32 MiB.
	MaxPictures = 4000
	// MaxSightingPictures is how many of the newest sightings keep their pictures.
	MaxSightingPictures = 12
)

// ErrTooManyGames is the journal's error for a game beyond MaxGames.
var ErrTooManyGames = fmt.Errorf("the data folder already has its limit of %d games; to start more, give Pegwarden a new folder with --data", MaxGames)

// ErrTooManyGamesOnPhone is that error from a Keyed.
var ErrTooManyGamesOnPhone = fmt.Errorf("this phone already has its limit of %d games. A deleted game stops counting after 30 days", MaxGames)
