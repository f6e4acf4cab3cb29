package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// cornered is 32 by 16 and black, with a white top left corner.
func cornered() image.Image {
	picture := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 64 {
		picture.SetGray(i%8, i/8, color.Gray{255})
	}
	return picture
}

func asJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, nil)
	return file.Bytes()
}

func asPNG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func exif(order binary.AppendByteOrder, orientation int) []byte {
	data := []byte(map[string]string{"BigEndian": "MM", "LittleEndian": "II"}[order.String()])
	data = order.AppendUint32(order.AppendUint16(data, 42), 8)
	for _, field := range []uint16{1, 0x112, 3} {
		data = order.AppendUint16(data, field)
	}
	return append(order.AppendUint16(order.AppendUint32(data, 1), uint16(orientation)), make([]byte, 6)...)
}

func withSegment(file, exif []byte) []byte {
	return slices.Concat(file[:2], []byte{0xff, 0xe1}, binary.BigEndian.AppendUint16(nil, uint16(len(exif)+8)), []byte("Exif\x00\x00"), exif, file[2:])
}

const afterPNGHeader = 33

func chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	// Where the stored top left corner belongs, as the EXIF standard's table gives it.
	corners := map[int]image.Point{1: {0, 0}, 2: {31, 0}, 3: {31, 15}, 4: {0, 15}, 5: {0, 0}, 6: {15, 0}, 7: {15, 31}, 8: {0, 31}}
	plain := asPNG(cornered())
	for orientation, corner := range corners {
		for name, file := range map[string][]byte{
			"big-endian JPEG":    withSegment(asJPEG(cornered()), exif(binary.BigEndian, orientation)),
			"little-endian JPEG": withSegment(asJPEG(cornered()), exif(binary.LittleEndian, orientation)),
			"PNG":                slices.Concat(plain[:afterPNGHeader], chunk("eXIf", exif(binary.BigEndian, orientation)), plain[afterPNGHeader:]),
		} {
			picture, err := Decode(file)
			if err != nil {
				t.Fatal(name, orientation, err)
			}
			if level, _, _, _ := picture.At(corner.X, corner.Y).RGBA(); level < 0xe000 || (picture.Bounds().Dx() == 16) != (orientation > 4) {
				t.Errorf("a %s with orientation %d is %v, with level %d at %v", name, orientation, picture.Bounds(), level, corner)
			}
		}
	}
}

func TestSoundPixelsAreReadWhateverComesWithThem(t *testing.T) {
	for name, file := range map[string][]byte{
		"broken EXIF":              withSegment(asJPEG(cornered()), []byte("MM\x00*\xff\xff\xff\xff")),
		"an orientation beyond 8":  withSegment(asJPEG(cornered()), exif(binary.BigEndian, 9)),
		"a motion photo's trailer": append(asJPEG(cornered()), bytes.Repeat([]byte("ftyp\xff\xda"), 9000)...),
	} {
		if picture, err := Decode(file); err != nil || picture.Bounds().Dx() != 32 {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	photo, drawing := asJPEG(cornered()), asPNG(cornered())
	sized := func(width, height uint32) []byte {
		header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
		return slices.Concat(drawing[:8], chunk("IHDR", append(header, 8, 0, 0, 0, 0)), drawing[afterPNGHeader:])
	}
	for cause, files := range map[string][][]byte{
		"empty":                    {nil},
		"not a JPEG or PNG":        {[]byte("x"), []byte("GIF89a"), []byte("\x00\x00\x00\x18ftypmp42")},
		"HEIC":                     {[]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"), []byte("\x00\x00\x00\x18ftypmif1")},
		"larger than 25 MiB":       {append(photo, make([]byte, MaxBytes+1-len(photo))...)},
		"limit is 50 megapixels":   {sized(10_000, 5001), sized(1<<20, 1<<10)},
		"its end is missing":       {photo[:len(photo)-9], drawing[:len(drawing)-20]},
		"is damaged or cut short ": {photo[:20], sized(10_000, 5000)},
	} {
		for i, file := range files {
			if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("file %d for %q gives %v", i, cause, err)
			}
		}
	}
}

func TestDamageGivesAnErrorOrAPicture(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	refused := 0
	for range 2000 {
		file := withSegment(asJPEG(cornered()), exif(binary.BigEndian, 6))
		file[source.IntN(len(file))] ^= 1 << source.IntN(8)
		if picture, err := DecodeUpTo(file, 1); err != nil {
			refused++
		} else if picture.Bounds().Empty() {
			t.Fatalf("%x gives an empty picture", file)
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
