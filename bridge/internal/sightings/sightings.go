// Package sightings takes dice from pictures to the dice log. A throw that a watching camera is sure of is
// logged at once. Any other, and every photograph, is a sighting, which waits for a player to settle it.
//
// Only the dice of a picture are ever stored, since somebody's cards may lie between them. docs/dice.md describes the behaviour.
package sightings

import (
	"encoding/json"
	"image"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/dicelog"
	"github.com/pegwarden/pegwarden/bridge/internal/dicepicture"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
)

// Sightings is those of one bridge. It is safe for concurrent use.
type Sightings struct {
	store  store.Rolls
	tables *table.Tables
	log    *dicelog.Log

	// photos has the waiting photographs by their IDs, and frames has the whole picture of each game's
	// stored sighting by the game's ID. They are whole pictures, and so must never reach the disk.
	photos *lru.Cache[string, waiting]
	frames *lru.Cache[string, waiting]

	// settling has sightings settled one at a time, so that two phones cannot log the same one.
	settling sync.Mutex
	// readingPhoto bounds memory: the largest photograph takes hundreds of megabytes while it is read.
	readingPhoto sync.Mutex
}

// waiting is a sighting with its picture.
type waiting struct {
	dice.Sighting
	jpeg []byte
	// owner took a photograph, and nobody else may see it, since it may show their cards.
	owner seating.Holder
	// after is the Number of the game's latest throw when the photograph came.
	after int64
}

// copied returns the sighting for a caller, who may change it.
func (w waiting) copied() dice.Sighting {
	w.Dice = slices.Clone(w.Dice)
	return w.Sighting
}

// New returns the sightings that a store has.
func New(stored store.Rolls, tables *table.Tables, log *dicelog.Log) *Sightings {
	// These fail only for a size of 0.
	photos, _ := lru.New[string, waiting](store.MaxSightingPictures)
	frames, _ := lru.New[string, waiting](store.MaxSightingPictures)
	return &Sightings{store: stored, tables: tables, log: log, photos: photos, frames: frames}
}

// Take logs a throw that a watching camera is sure of, and asks the players about any other. game is
// empty if the camera serves none. The frame is not used after it has returned.
func (s *Sightings) Take(game string, frame image.Image, throw camera.Throw) (err error) {
	var served *table.Table
	if game != "" {
		if served, err = s.tables.Get(game); err != nil {
			return err
		}
	}
	seen := seenThrow{frame, throw.Dice, throw.Doubt}
	switch {
	case seen.doubt != "":
	case len(seen.dice) == 0:
		seen.doubt = seedice.NoDice.Advice()
	case served == nil:
		return s.log.See(seen.handful())
	default:
		if seen.doubt, err = served.See(seen.handful()); seen.doubt == "" {
			return err
		}
	}
	return s.askAbout(served, seen.shrunk())
}

// askAbout puts a throw to the players, in place of any that they have not answered. The whole frame is
// shown from memory, unless the game has secrets, which a passing hand could be holding. served may be nil.
func (s *Sightings) askAbout(served *table.Table, seen seenThrow) error {
	game := ""
	if served != nil {
		game = served.ID()
	}
	sighting := seen.newSighting(game)
	facts, err := json.Marshal(sighting)
	if err != nil {
		return err
	}
	row := store.Sighting{ID: sighting.ID, Game: game, Facts: string(facts), Picture: dicepicture.Masked(seen.frame, seen.dice)}
	if served == nil || !served.Secrets() {
		s.frames.Add(game, waiting{Sighting: sighting, jpeg: dicepicture.Whole(seen.frame)})
	}
	if served == nil {
		return s.log.Save(store.Change{Sighting: &row})
	}
	return served.AskAbout(sighting, row)
}

// Find returns a sighting that has not been settled, with its picture. An empty ID asks for that of no game.
func (s *Sightings) Find(token, id string) (dice.Sighting, []byte, error) {
	found, err := s.find(token, id)
	return found.copied(), found.jpeg, err
}

func (s *Sightings) find(token, id string) (waiting, error) {
	if photo, isPhoto := s.photos.Peek(id); isPhoto && photo.owner == seating.HolderOf(token) {
		return photo, nil
	} else if isPhoto {
		return waiting{}, refusal.Forbidden("That photo was taken on another phone, and only that one can see it.")
	}
	row, err := s.store.Sighting(id)
	switch {
	case err != nil:
		return waiting{}, refusal.Storage(err)
	case row == nil:
		return waiting{}, dice.ErrSettled
	}
	if whole, _ := s.frames.Peek(row.Game); whole.ID == row.ID {
		return whole, nil
	}
	found := waiting{jpeg: row.Picture}
	err = json.Unmarshal([]byte(row.Facts), &found.Sighting)
	return found, refusal.Storage(err)
}

// Settle logs a sighting as the throw that a player says it was, once.
func (s *Sightings) Settle(token, id string, faces []int, version int) error {
	s.settling.Lock()
	defer s.settling.Unlock()
	found, err := s.find(token, id)
	if err != nil {
		return err
	}
	seen, err := found.showing(faces)
	switch {
	case err != nil:
	case len(seen.dice) == 0 && found.Photo:
	case found.Game != "":
		err = s.settleInGame(token, version, found, seen)
	case len(seen.dice) == 0:
		err = s.log.Save(store.Change{Settled: found.ID})
	default:
		err = s.log.See(seen.handful())
	}
	if err != nil {
		return err
	}
	if whole, _ := s.frames.Peek(found.Game); whole.ID == found.ID {
		s.frames.Remove(found.Game)
	}
	s.photos.Remove(found.ID)
	return nil
}

func (s *Sightings) settleInGame(token string, version int, found waiting, seen seenThrow) error {
	served, err := s.tables.Get(found.Game)
	if err != nil {
		return err
	}
	// That it was no throw is true whatever the game is waiting for.
	if len(seen.dice) == 0 {
		version = seating.AnyVersion
	}
	return served.Settle(token, version, found.Sighting, found.after, seen.handful())
}
