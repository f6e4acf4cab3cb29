package record

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// decode returns UTF-8 for each encoding that Notepad can save.
func decode(data []byte) (string, error) {
	text, err := encodingOf(data).NewDecoder().Bytes(data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", errors.New("this is not a text file; save it as plain text")
	}
	return string(text), nil
}

// WithLine adds a line of ASCII to a record as it was saved, in the same encoding.
func WithLine(saved, line string) string {
	line = "\n" + line + "\n"
	// An encoder would begin with another byte-order mark.
	switch encodingOf([]byte(saved)) {
	case littleEndian:
		return saved + strings.Join(strings.Split(line, ""), "\x00") + "\x00"
	case bigEndian:
		return saved + "\x00" + strings.Join(strings.Split(line, ""), "\x00")
	default:
		return saved + line
	}
}

var (
	littleEndian = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	bigEndian    = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
)

func encodingOf(data []byte) encoding.Encoding {
	// Without a byte-order mark, UTF-16 shows in the zero half of its first letter.
	switch {
	case len(data) >= 2 && (data[0] == 0xFF && data[1] == 0xFE || data[0] != 0 && data[1] == 0):
		return littleEndian
	case len(data) >= 2 && (data[0] == 0xFE && data[1] == 0xFF || data[0] == 0 && data[1] != 0):
		return bigEndian
	case utf8.Valid(data):
		return unicode.UTF8BOM
	default:
		return charmap.Windows1252
	}
}
