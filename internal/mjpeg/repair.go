package mjpeg

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"iter"
	"slices"
	"sync"
)

// Repair makes a plain JPEG of a camera's frame. It adds the Huffman tables that USB webcams leave out. And it
// drops EXIF, which may say where the camera is, and could turn one frame of a stream and not the next.
func Repair(frame []byte) []byte {
	hasTables, rest := false, len(frame)
	var kept [][]byte
	changed := false
	for at, segment := range segments(frame) {
		switch segment[1] {
		case exif:
			changed = true
		case startOfScan:
			rest = at
		default:
			hasTables = hasTables || segment[1] == huffmanTables
			kept = append(kept, segment)
		}
	}
	if rest == len(frame) || hasTables && !changed {
		return frame
	}
	if !hasTables {
		kept = append(kept, usualTables())
	}
	return slices.Concat(frame[:2], slices.Concat(kept...), frame[rest:])
}

// segments yields the place and the bytes of each segment of a JPEG, up to the header of its first scan.
func segments(file []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		if !bytes.HasPrefix(file, []byte{0xff, startOfImage}) {
			return
		}
		for at := 2; at+4 <= len(file) && file[at] == 0xff; {
			if file[at+1] == 0xff {
				at++ // a marker may be padded so
				continue
			}
			end := at + 2 + int(binary.BigEndian.Uint16(file[at+2:]))
			if end > len(file) || !yield(at, file[at:end]) || file[at+1] == startOfScan {
				return
			}
			at = end
		}
	}
}

// usualTables is those of T.81, annex K, which a frame with none is taken to have. Go's encoder always writes them.
var usualTables = sync.OnceValue(func() (tables []byte) {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil) // a buffer takes every write
	for _, segment := range segments(file.Bytes()) {
		if segment[1] == huffmanTables {
			tables = append(tables, segment...)
		}
	}
	return tables
})
