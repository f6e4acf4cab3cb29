package bridge

import (
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/dicepicture"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

// readingPhoto bounds the memory of the whole program: the largest photograph takes hundreds of megabytes while it is read.
var readingPhoto sync.Mutex

// ReadPhoto finds the dice in a JPEG or PNG, for a game or, if its ID is empty, for none. It logs and stores nothing. The
// sighting is the token's alone, and is held in memory until it is settled or a dozen newer ones have come.
func (b *Bridge) ReadPhoto(token, game string, file []byte) (Sighting, error) {
	facts := sightingFacts{Owner: hashOf(token)}
	if game != "" {
		table, err := b.Table(game)
		if err != nil {
			return Sighting{}, err
		}
		now := table.now.Load()
		if len(now.seatsOf(token)) == 0 {
			return Sighting{}, errNoSeat
		}
		facts.After = now.lastThrown()
	}
	readingPhoto.Lock()
	defer readingPhoto.Unlock()
	frame, err := picture.Decode(file)
	if err != nil {
		return Sighting{}, problem{ErrInvalid, err}
	}
	reading := seedice.Read(frame)
	seen := seenThrow{doubt: reading.Doubt.Advice()}
	seen.frame, seen.dice = dicepicture.Shrink(frame, reading.Dice)
	facts.Sighting = sightingOf(seen, game)
	facts.Photo = true
	row, err := facts.row(dicepicture.Whole(seen.frame))
	if err != nil {
		return Sighting{}, err
	}
	b.journal.Hold(row)
	return facts.Sighting, nil
}
