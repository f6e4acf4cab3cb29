package sightings

import (
	"io"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/dicepicture"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

func readDice(file []byte) (seenThrow, error) {
	frame, err := picture.Decode(file)
	if err != nil {
		return seenThrow{}, refusal.As(refusal.ErrInvalid, err)
	}
	reading := seedice.Read(frame)
	return seenThrow{frame, reading.Dice, reading.Doubt.Advice()}, nil
}

// ReadPhoto finds the dice in a JPEG or PNG, for a game or for none, and holds the sighting in memory for the token alone.
func (s *Sightings) ReadPhoto(token, game string, file []byte) (dice.Sighting, error) {
	photo := waiting{owner: seating.HolderOf(token)}
	if game != "" {
		served, err := s.tables.Get(game)
		if err == nil {
			photo.after, err = served.LastThrow(token)
		}
		if err != nil {
			return dice.Sighting{}, err
		}
	}
	s.readingPhoto.Lock()
	defer s.readingPhoto.Unlock()
	seen, err := readDice(file)
	if err != nil {
		return dice.Sighting{}, err
	}
	seen = seen.shrunk()
	photo.Sighting, photo.jpeg = seen.newSighting(game), dicepicture.Whole(seen.frame)
	photo.Photo = true
	s.photos.Add(photo.ID, photo)
	return photo.copied(), nil
}

// ReadFile finds the dice in a JPEG or PNG, and keeps nothing. Unless marked is nil, it is sent a JPEG with the dice marked.
func ReadFile(file io.Reader, marked io.Writer) (dice.Sighting, error) {
	data, err := io.ReadAll(io.LimitReader(file, picture.MaxBytes+1))
	if err != nil {
		return dice.Sighting{}, err
	}
	seen, err := readDice(data)
	if err != nil {
		return dice.Sighting{}, err
	}
	if marked != nil {
		_, err = marked.Write(dicepicture.Marked(seen.frame, seen.dice))
	}
	return Describe(seen.frame.Bounds().Size(), seen.dice, seen.doubt), err
}
