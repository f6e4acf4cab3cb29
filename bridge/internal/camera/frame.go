package camera

import (
	"bytes"
	"image"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/throws"
	"github.com/pegwarden/pegwarden/bridge/internal/thumbnail"
	"github.com/pegwarden/pegwarden/internal/mjpeg"
)

// maxMegapixels takes in 3840 by 2160.
const maxMegapixels = 9

// leastSide is the narrowest frame that has a thumbnail worth comparing.
const leastSide = 96

// frame is a throws.Picture. It keeps the file, which is a tenth the size of the pixels.
type frame struct {
	at   throws.Millis
	file []byte
	read func(image.Image) seedice.Reading

	small   *image.RGBA
	reading *seedice.Reading
}

// Check refuses a file whose first bytes show that it is no frame, with a sentence for players.
func Check(file []byte) error {
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || int64(size.Width)*int64(size.Height) > maxMegapixels*1_000_000 {
		_, err = picture.DecodeUpTo(file, maxMegapixels)
	} else if min(size.Width, size.Height) < leastSide {
		err = errTooSmall
	}
	return err
}

// open makes the thumbnail. Its error is a sentence for players.
func (f *frame) open() error {
	if f.small != nil {
		return nil
	}
	f.file = mjpeg.Mend(f.file)
	small := thumbnail.OfJPEG(f.file, maxMegapixels*1_000_000)
	if small == nil {
		whole, err := f.decode()
		if err != nil {
			return err
		}
		small = thumbnail.Of(whole)
	}
	if min(small.Rect.Dx(), small.Rect.Dy()) < leastSide/thumbnail.Scale {
		return errTooSmall
	}
	f.small = small
	return nil
}

func (f *frame) decode() (image.Image, error) { return picture.DecodeUpTo(f.file, maxMegapixels) }

func (f *frame) Thumbnail() (*image.RGBA, int) { return f.small, thumbnail.Scale }

func (f *frame) Read() seedice.Reading {
	if f.reading == nil {
		f.reading = &seedice.Reading{Doubt: seedice.NoDice}
		if whole, err := f.decode(); err == nil {
			*f.reading = f.read(whole)
		}
	}
	return *f.reading
}
