// Package patch says how to make one page's HTML from another's, in time that grows only with their length.
//
// A patch is a JSON array. A string in it is text to add, and a pair of numbers is a run of the old page to
// copy: where it starts and how long it is, in bytes of UTF-8. ui/scripts/live.js applies one.
//
// A compressor cannot do this job, as deflate looks back only 32 KiB and a page can have three times that.
package patch

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math/bits"
	"sync"
	"unicode/utf8"
)

// A tag is found in the old page by the bytes that it starts with. Many tags start alike, so a long anchor is
// tried as well as a short one. No run that is shorter than the short one is copied.
const (
	shortAnchor = 24
	longAnchor  = 96
	// anchorSpacing leaves out the tags that come soon after another. A run that is found is then traced back over them.
	anchorSpacing = 64
	indexBits     = 13
)

// index has a place in the old page, plus one, for the hash of each anchor. Where anchors share a hash it has one of them.
type index [1 << indexBits]int32

var indexes = sync.Pool{New: func() any { return new(index) }}

// Between returns the patch from one page to the next. Both must be valid UTF-8, and from may be empty.
func Between(from, to []byte) []byte {
	anchors, _ := indexes.Get().(*index)
	defer indexes.Put(anchors)
	clear(anchors[:])
	for at := nextTag(from, 0); at+shortAnchor <= len(from); at = nextTag(from, min(at+anchorSpacing, len(from))) {
		for _, hash := range hashes(from[at:]) {
			anchors[hash] = int32(at + 1)
		}
	}
	steps := []any{}
	// Everything in to before done is in the steps, and the last copy ended at copied in from.
	done, copied := 0, 0
	for at := 0; at+shortAnchor <= len(to); {
		// Most changes are within one tag, after which the pages go on alike.
		start := nextTag(from, copied)
		length := commonLength(from[start:], to[at:])
		for _, hash := range hashes(to[at:]) {
			if other := int(anchors[hash]) - 1; other >= 0 && other != start {
				if otherLength := commonLength(from[other:], to[at:]); otherLength > length {
					start, length = other, otherLength
				}
			}
		}
		if length < shortAnchor {
			at = nextTag(to, at+1)
			continue
		}
		before := commonEnd(from[:start], to[done:at])
		if done < at-before {
			steps = append(steps, string(to[done:at-before]))
		}
		steps = append(steps, [2]int{start - before, before + length})
		done, copied = at+length, start+length
		at = nextTag(to, done)
	}
	if done < len(to) {
		steps = append(steps, string(to[done:]))
	}
	return encode(steps)
}

func nextTag(page []byte, from int) int {
	if at := bytes.IndexByte(page[from:], '<'); at >= 0 {
		return from + at
	}
	return len(page)
}

// hashes returns those of the short and the long anchor that some text starts with.
func hashes(text []byte) [2]uint64 {
	const odd = 0x9E3779B97F4A7C15
	var short, long uint64
	for at := 0; at+8 <= min(longAnchor, len(text)); at += 8 {
		if long = (bits.RotateLeft64(long, 29) ^ binary.LittleEndian.Uint64(text[at:])) * odd; at+8 == shortAnchor {
			short = long
		}
	}
	return [2]uint64{short >> (64 - indexBits), long >> (64 - indexBits)}
}

// commonLength counts the bytes of the whole characters that a and b begin with.
func commonLength(a, b []byte) (length int) {
	most := min(len(a), len(b))
	for _, stride := range [...]int{256, 16, 1} {
		for length+stride <= most && bytes.Equal(a[length:length+stride], b[length:length+stride]) {
			length += stride
		}
	}
	for length > 0 && length < len(b) && !utf8.RuneStart(b[length]) {
		length--
	}
	return length
}

// commonEnd counts the bytes of the whole characters that a and b end with.
func commonEnd(a, b []byte) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	for length > 0 && !utf8.RuneStart(b[len(b)-length]) {
		length--
	}
	return length
}

func encode(steps []any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(steps) // strings and numbers cannot fail
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}
