package bridge

import (
	"io"

	"github.com/pegwarden/pegwarden/bridge/internal/dicepicture"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

// SeeDice finds the dice in a JPEG or PNG, and needs no Bridge. The Sighting has no ID, and cannot be settled.
// Unless marked is nil, it is sent a JPEG of the picture with the dice marked. A file that is refused gives ErrInvalid.
func SeeDice(file io.Reader, marked io.Writer) (Sighting, error) {
	data, err := io.ReadAll(io.LimitReader(file, picture.MaxBytes+1))
	if err != nil {
		return Sighting{}, err
	}
	frame, err := picture.Decode(data)
	if err != nil {
		return Sighting{}, problem{ErrInvalid, err}
	}
	reading := seedice.Read(frame)
	size := frame.Bounds().Size()
	sighting := Sighting{Doubt: reading.Doubt.Advice(), Width: size.X, Height: size.Y, Dice: seenDice(reading.Dice)}
	if marked != nil {
		_, err = marked.Write(dicepicture.Marked(frame, reading.Dice))
	}
	return sighting, err
}
