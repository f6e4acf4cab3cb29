package turnlink

import (
	"bytes"
	"compress/flate"
	"io"
	"math/bits"
	"slices"
	"strings"
)

// alphabet gives each five bits a character. Chat apps keep letters and digits in a link, and trim none of them from its end.
const (
	alphabet    = "23456789abcdefghijkmnpqrstuvwxyz"
	bitsPerChar = 5
)

// A text begins with a number that says how it is written. Those from firstWord up are places in words.
const (
	plainText = iota
	packedText
	firstWord
)

// words are the texts that most links have. Their places are part of the format, and an older release would not know a new one.
var words = []string{
	"", "first", "light", "dark", "on", "off", "1", "2", "opposing", "pieces", "sixgods", "spellbook", "north", "south",
	"setup", "powers", "spells", "abandon", "resign light", "resign dark", "resign north", "resign south",
}

// worthPacking is the length in bytes from which a text is tried with DEFLATE.
const worthPacking = 100

// writer collects bits, the most significant first.
type writer struct {
	values []byte
	count  int
	// unpacked counts the bytes of the texts that have been spelt out.
	unpacked int
}

func (w *writer) bits(value, width int) {
	for bit := width - 1; bit >= 0; bit-- {
		if w.count%bitsPerChar == 0 {
			w.values = append(w.values, 0)
		}
		w.values[len(w.values)-1] |= byte(value>>bit&1) << (bitsPerChar - 1 - w.count%bitsPerChar)
		w.count++
	}
}

// number writes an Exp-Golomb code, in which small numbers are short.
func (w *writer) number(n int) {
	width := bits.Len(uint(n + 1))
	w.bits(0, width-1)
	w.bits(n+1, width)
}

func (w *writer) text(text string) {
	if place := slices.Index(words, text); place >= 0 {
		w.number(firstWord + place)
		return
	}
	w.unpacked += len(text)
	form, data := plainText, []byte(text)
	if len(text) >= worthPacking {
		if packed := pack(data); len(packed) < len(data) {
			form, data = packedText, packed
		}
	}
	w.number(form)
	w.number(len(data))
	for _, b := range data {
		w.bits(int(b), 8)
	}
}

func pack(data []byte) []byte {
	// With a level that exists, and a buffer to write to, none of these can fail.
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = packer.Write(data)
	_ = packer.Close()
	return packed.Bytes()
}

// String returns the bits as characters, with the last one filled up with zeros.
func (w *writer) String() string {
	chars := make([]byte, len(w.values))
	for i, value := range w.values {
		chars[i] = alphabet[value]
	}
	return string(chars)
}

// reader reads what a writer wrote. Once it has failed, it gives only zeros and empty texts.
type reader struct {
	chars    string
	at       int
	unpacked int
	failed   bool
}

func (r *reader) left() int { return len(r.chars)*bitsPerChar - r.at }

func (r *reader) bits(width int) (value int) {
	if r.failed = r.failed || width > r.left(); r.failed {
		return 0
	}
	for range width {
		char := strings.IndexByte(alphabet, r.chars[r.at/bitsPerChar])
		value = value<<1 | char>>(bitsPerChar-1-r.at%bitsPerChar)&1
		r.at++
	}
	return value
}

// number fails for one above most.
func (r *reader) number(most int) int {
	zeros := 0
	for r.bits(1) == 0 {
		if zeros++; zeros > bits.Len(uint(most)) {
			r.failed = true
			return 0
		}
	}
	n := 1<<zeros + r.bits(zeros) - 1
	if r.failed = r.failed || n > most; r.failed {
		return 0
	}
	return n
}

func (r *reader) text() string {
	form := r.number(firstWord + len(words) - 1)
	if form >= firstWord {
		return words[form-firstWord]
	}
	data := make([]byte, r.number(r.left()/8))
	for i := range data {
		data[i] = byte(r.bits(8))
	}
	var err error
	if form == packedText {
		data, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), int64(maxUnpacked-r.unpacked)+1))
	}
	r.unpacked += len(data)
	if r.failed = r.failed || err != nil || r.unpacked > maxUnpacked; r.failed {
		return ""
	}
	return string(data)
}

// endsCleanly reports whether all has gone well, and only the zeros that fill the last character are left.
func (r *reader) endsCleanly() bool {
	return r.left() < bitsPerChar && r.bits(r.left()) == 0 && !r.failed
}
