package picture

import (
	"image"
	"io"
	"strings"
	"testing"
)

func TestADecoderThatPanicsCostsOnlyItsPicture(t *testing.T) {
	const magic = "a format whose decoder has a bug"
	image.RegisterFormat("faulty", magic,
		func(io.Reader) (image.Image, error) { panic("a fault") },
		func(io.Reader) (image.Config, error) { return image.Config{Width: 1, Height: 1}, nil })
	if picture, err := Decode([]byte(magic)); picture != nil || err == nil || !strings.Contains(err.Error(), "its decoder failed: a fault") {
		t.Errorf("it returned %v and %v", picture, err)
	}
}
