// Package picture turns the bytes of a JPEG or PNG file into an upright image. It has no I/O.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	_ "image/png" // image.Decode reads the formats that are imported.

	"github.com/bep/imagemeta"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// The largest file and the largest picture that are read.
const (
	MaxBytes      = 25 << 20
	MaxMegapixels = 50
)

// Decode returns the picture in a file, turned upright by its EXIF. Its errors are sentences for players.
func Decode(file []byte) (image.Image, error) { return DecodeUpTo(file, MaxMegapixels) }

// DecodeUpTo is Decode with a lower limit, for pictures that arrive many times a second.
func DecodeUpTo(file []byte, megapixels int) (_ image.Image, err error) {
	// The file comes from outside, and a decoder's bug must cost only this picture.
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(fmt.Errorf("its decoder failed: %v", cause))
		}
	}()
	if len(file) > MaxBytes {
		return nil, refuse("The picture is larger than %d MiB, which is the limit. Save a smaller copy.", MaxBytes>>20)
	}
	header := bytes.NewReader(file)
	size, format, err := image.DecodeConfig(header)
	switch {
	case len(file) == 0:
		return nil, refuse("The file is empty.")
	case errors.Is(err, image.ErrFormat) && isHEIC(file):
		return nil, refuse("The picture is in HEIC format, which Pegwarden cannot read. Save it as a JPEG. On an iPhone, choose Settings, Camera, Formats, Most Compatible.")
	case errors.Is(err, image.ErrFormat):
		return nil, refuse("The file is not a JPEG or PNG picture.")
	case err != nil:
		return nil, damaged(err)
	case size.Width == 0 || size.Height == 0:
		return nil, damaged(errors.New("it has no pixels"))
	case int64(size.Width)*int64(size.Height) > int64(megapixels)*1_000_000:
		return nil, refuse("The picture is %d by %d pixels, and the limit is %d megapixels. Use a smaller one.", size.Width, size.Height, megapixels)
	}
	// Without this, a large picture that was cut short would be decoded almost to its end before it was refused.
	if !bytes.Contains(file[max(len(file)-header.Len()-readAhead, 0):], []byte(endMarks[format])) {
		return nil, damaged(errors.New("its end is missing"))
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, damaged(err)
	}
	return upright(decoded, orientation(file, format)), nil
}

// readAhead is the most that image.DecodeConfig reads beyond the header. The header is skipped, as a thumbnail in it has an end of its own.
const readAhead = 8192

var endMarks = map[string]string{"jpeg": "\xff\xd9", "png": "IEND"}

// refuse takes a sentence, since players read it.
func refuse(sentence string, args ...any) error { return fmt.Errorf(sentence, args...) }

func damaged(cause error) error {
	if _, isRare := errors.AsType[jpeg.UnsupportedError](cause); isRare {
		return refuse("The picture is damaged, or is a rare kind of JPEG that Pegwarden cannot read (%w).", cause)
	}
	return refuse("The picture is damaged or cut short (%w).", cause)
}

// isHEIC looks for the brands that ISO/IEC 23008-12 gives to such files.
func isHEIC(file []byte) bool {
	for _, brand := range []string{"ftyphei", "ftyphev", "ftypmif1", "ftypmsf1"} {
		if bytes.HasPrefix(file[min(4, len(file)):], []byte(brand)) {
			return true
		}
	}
	return false
}

// orientation returns EXIF's number for how a picture is turned, or 0 if the file does not say.
func orientation(file []byte, format string) (number uint16) {
	// Broken EXIF is no reason to refuse pixels that are sound.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               bytes.NewReader(file),
		ImageFormat:     map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG}[format],
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			number, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return number
}

func upright(stored image.Image, orientation uint16) image.Image {
	width, height := stored.Bounds().Dx(), stored.Bounds().Dy()
	w, h := float64(width), float64(height)
	turn, isTurned := map[uint16]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if !isTurned {
		return stored
	}
	if turn[0] == 0 {
		width, height = height, width
	}
	turned := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.NearestNeighbor.Transform(turned, turn, stored, stored.Bounds(), draw.Src, nil)
	return turned
}
