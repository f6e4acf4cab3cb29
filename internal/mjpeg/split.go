package mjpeg

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// MaxFrameBytes is the largest frame that is read.
const MaxFrameBytes = 4 << 20

// The markers of ITU-T T.81, table B.1, that matter here.
const (
	huffmanTables = 0xc4
	firstRestart  = 0xd0
	lastRestart   = 0xd7
	startOfImage  = 0xd8
	endOfImage    = 0xd9
	startOfScan   = 0xda
	exif          = 0xe1
)

var (
	// ErrTooLarge refuses a frame of more than MaxFrameBytes.
	ErrTooLarge   = sentence(fmt.Sprintf("A frame is larger than %d MiB, which is the limit. Set the camera to a smaller picture, such as 1280 by 720.", MaxFrameBytes>>20))
	errNoPictures = sentence("That address sends something other than JPEG pictures. Set the camera to MJPEG, and give the address of its stream.")
)

// splitter finds the frames of a stream by JPEG's own structure. It ignores the multipart wrapping,
// which cameras get wrong in many ways: a boundary with dashes too many, or after the frame and not
// before it, and a length that is missing or false. And so a frame is known to be whole at its last
// byte, and not only when the next begins, which may be seconds later.
type splitter struct {
	in    *bufio.Reader
	frame []byte
}

func newSplitter(stream io.Reader) *splitter {
	return &splitter{in: bufio.NewReaderSize(stream, 64<<10)}
}

// next returns the next whole frame. One that is cut short by another is dropped.
func (s *splitter) next() ([]byte, error) {
	s.frame = s.frame[:0]
	for begun := false; ; {
		marker, err := s.nextMarker()
		switch {
		case err != nil:
			return nil, err
		case len(s.frame) > MaxFrameBytes && begun:
			return nil, ErrTooLarge
		case len(s.frame) > MaxFrameBytes:
			return nil, errNoPictures
		case marker == startOfImage:
			s.frame, begun = append(s.frame[:0], 0xff, startOfImage), true
		case !begun || marker < 0xc0 || marker >= firstRestart && marker <= lastRestart:
		case marker == endOfImage:
			return bytes.Clone(s.frame), nil
		default:
			// By its length, as it may hold a small JPEG of its own.
			if err := s.copySegment(); err != nil {
				return nil, err
			}
		}
	}
}

// nextMarker copies the stream up to the end of the next marker. It returns 0 if it has not come to one yet.
func (s *splitter) nextMarker() (byte, error) {
	passed, err := s.in.ReadSlice(0xff)
	if s.frame = append(s.frame, passed...); errors.Is(err, bufio.ErrBufferFull) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	marker, err := s.in.ReadByte()
	if marker == 0xff {
		return 0, s.in.UnreadByte()
	}
	s.frame = append(s.frame, marker)
	return marker, err
}

func (s *splitter) copySegment() error {
	size, err := s.in.Peek(2)
	if err != nil {
		return err
	}
	segment, err := s.in.Peek(int(size[0])<<8 | int(size[1]))
	s.frame = append(s.frame, segment...)
	_, _ = s.in.Discard(len(segment)) // what has been peeked can be discarded
	return err
}
