package thumbnail

import "encoding/binary"

// quickBits is the longest code that is found in one step. Nearly all are this short.
const quickBits = 10

// code is what a Huffman code stands for. The zero value stands for nothing.
type code struct {
	// length is the code's own, and extra counts the bits of the number that follows it.
	length, extra uint8
	// advance is how many of a block's 64 terms it covers.
	advance uint8
	_       uint8 // a size of four makes for a quicker index
}

// codes is a Huffman table, as in T.81, annex C.
type codes struct {
	quick [1 << quickBits]code
	// long has the other codes, in order. Each takes the 16 bits that are below its limit.
	long []longCode
}

type longCode struct {
	limit uint32
	code
}

// readCodes returns nil if the table is unsound.
func readCodes(body []byte, ac bool) (table *codes, rest []byte) {
	if len(body) < 16 {
		return nil, nil
	}
	table, rest = &codes{}, body[16:]
	var next uint32
	for i, count := range body[:16] {
		length := uint8(i + 1)
		span := uint32(1) << (16 - length)
		if int(count) > len(rest) || next+uint32(count)*span > 1<<16 {
			return nil, nil
		}
		for _, symbol := range rest[:count] {
			meaning := code{length: length, extra: symbol & 15, advance: symbol>>4 + 1}
			if ac && meaning.extra == 0 && symbol != 0xf0 {
				meaning.advance = 64
			}
			if length > quickBits {
				table.long = append(table.long, longCode{next + span, meaning})
			} else {
				for at := next >> (16 - quickBits); at < (next+span)>>(16-quickBits); at++ {
					table.quick[at] = meaning
				}
			}
			next += span
		}
		rest = rest[count:]
	}
	return table, rest
}

func (c *codes) findLong(window uint64) code {
	for _, candidate := range c.long {
		if uint32(window>>48) < candidate.limit {
			return candidate.code
		}
	}
	return code{}
}

// bits reads a scan.
type bits struct {
	data []byte
	// window holds the next count bits, at its top. The last padding of them were made up, as the data had ended.
	window         uint64
	count, padding int
	unknownCode    bool
}

func (b *bits) failed() bool { return b.unknownCode || b.count < b.padding }

// fill adds 32 bits to the window, which is enough for a code and its number.
func (b *bits) fill() {
	if len(b.data) >= 4 {
		// The test is for a byte of all ones, which begins a marker or is followed by a zero to skip.
		if word := binary.BigEndian.Uint32(b.data); (^word-0x01010101)&word&0x80808080 == 0 {
			b.window |= uint64(word) << (32 - b.count)
			b.data, b.count = b.data[4:], b.count+32
			return
		}
	}
	for range 4 {
		var next byte
		switch {
		case len(b.data) > 0 && b.data[0] != 0xff:
			next, b.data = b.data[0], b.data[1:]
		case len(b.data) > 1 && b.data[1] == 0:
			next, b.data = 0xff, b.data[2:]
		default:
			b.padding += 8
		}
		b.window |= uint64(next) << (56 - b.count)
		b.count += 8
	}
}

// block returns how a block's mean differs from the last one's, and passes over the rest of it.
func (b *bits) block(dc, ac *codes) (difference int) {
	window, count, table := b.window, b.count, dc
	for term := uint8(0); term < 64; table = ac {
		if count < 32 {
			b.window, b.count = window, count
			b.fill()
			window, count = b.window, b.count
		}
		next := table.quick[window>>(64-quickBits)]
		if next.length == 0 {
			if next = table.findLong(window); next.length == 0 {
				b.unknownCode = true
				return 0
			}
		}
		if term == 0 && next.extra > 0 {
			if difference = int(window << next.length >> (64 - next.extra)); difference < 1<<(next.extra-1) {
				difference -= 1<<next.extra - 1
			}
		}
		used := (next.length + next.extra) & 63
		window, count, term = window<<used, count-int(used), term+next.advance
	}
	b.window, b.count = window, count
	return difference
}

// restart passes over a restart marker, and reports whether there was one.
func (b *bits) restart() bool {
	if len(b.data) < 2 || b.data[0] != 0xff || b.data[1]&0xf8 != 0xd0 {
		return false
	}
	*b = bits{data: b.data[2:]}
	return true
}
