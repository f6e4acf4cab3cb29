package thumbnail

import (
	"encoding/binary"
	"image"
	"image/color"
)

// The markers of ITU-T T.81, table B.1, that matter here.
const (
	baselineFrame = 0xc0
	huffmanTables = 0xc4
	startOfScan   = 0xda
	quantisation  = 0xdb
	restartEvery  = 0xdd
	adobe         = 0xee
)

// plane is one of a JPEG's components.
type plane struct {
	// across and down count its blocks in each unit of the scan.
	across, down int
	table        byte
	dc, ac       *codes
	// means has a level for each block, in rows of stride.
	means  []uint8
	stride int
}

type header struct {
	width, height int
	planes        []plane
	// steps is the first entry of each quantisation table.
	steps   [4]int
	codes   [2][4]*codes
	restart int
}

// OfJPEG returns the thumbnail of a baseline JPEG of up to maxPixels, as cameras send. For any other
// file, or a damaged one, it returns nil, and leaves a whole decoder to read it or to say why not.
func OfJPEG(file []byte, maxPixels int) *image.RGBA {
	var h header
	if len(file) < 2 || file[0] != 0xff || file[1] != 0xd8 {
		return nil
	}
	for rest := file[2:]; len(rest) >= 4 && rest[0] == 0xff; {
		marker, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) || !h.read(marker, rest[4:end]) || int64(h.width)*int64(h.height) > int64(maxPixels) {
			return nil
		}
		if rest = rest[end:]; marker == startOfScan {
			if !h.scan(rest) {
				return nil
			}
			return h.picture()
		}
	}
	return nil
}

// read takes in one segment, and reports whether the file can still be read.
func (h *header) read(marker byte, body []byte) bool {
	switch marker {
	case baselineFrame:
		return h.readFrame(body)
	case huffmanTables:
		for len(body) > 0 {
			kind, number := body[0]>>4, body[0]&15
			table, rest := readCodes(body[1:], kind == 1)
			if table == nil || kind > 1 || number > 3 {
				return false
			}
			h.codes[kind][number], body = table, rest
		}
	case quantisation:
		for ; len(body) >= 65 && body[0] < 4; body = body[65:] {
			h.steps[body[0]] = int(body[1])
		}
		return len(body) == 0
	case restartEvery:
		if len(body) != 2 {
			return false
		}
		h.restart = int(binary.BigEndian.Uint16(body))
	case startOfScan:
		return h.readScan(body)
	case adobe:
		return false // its colours may not be YCbCr
	}
	return true
}

func (h *header) readFrame(body []byte) bool {
	if len(body) != 6+3 && len(body) != 6+3*3 || body[0] != 8 || h.planes != nil {
		return false
	}
	h.height, h.width = int(binary.BigEndian.Uint16(body[1:])), int(binary.BigEndian.Uint16(body[3:]))
	for rest := body[6:]; len(rest) > 0; rest = rest[3:] {
		p := plane{across: int(rest[1] >> 4), down: int(rest[1] & 15), table: rest[2]}
		if len(body) == 6+3 {
			p.across, p.down = 1, 1 // T.81, A.2.2: a lone component is never interleaved
		}
		h.planes = append(h.planes, p)
		if p.across < 1 || p.down < 1 || p.across > min(h.planes[0].across, 4) || p.down > min(h.planes[0].down, 4) || p.table > 3 {
			return false
		}
	}
	return h.width > 0 && h.height > 0
}

func (h *header) readScan(body []byte) bool {
	if h.planes == nil || len(body) != 4+2*len(h.planes) {
		return false
	}
	for i := range h.planes {
		p, choice := &h.planes[i], body[2+2*i]
		if p.dc, p.ac = h.codes[0][choice>>4&3], h.codes[1][choice&3]; p.dc == nil || p.ac == nil {
			return false
		}
	}
	return true
}

// scan fills in the planes' means.
func (h *header) scan(data []byte) bool {
	unitWidth, unitHeight := Scale*h.planes[0].across, Scale*h.planes[0].down
	columns, rows := (h.width+unitWidth-1)/unitWidth, (h.height+unitHeight-1)/unitHeight
	for i := range h.planes {
		p := &h.planes[i]
		p.stride = columns * p.across
		p.means = make([]uint8, p.stride*rows*p.down)
	}
	in := bits{data: data}
	var levels [3]int
	for unit := range columns * rows {
		if h.restart > 0 && unit > 0 && unit%h.restart == 0 {
			if levels = [3]int{}; !in.restart() {
				return false
			}
		}
		for i := range h.planes {
			p := &h.planes[i]
			first := unit/columns*p.down*p.stride + unit%columns*p.across
			for y := range p.down {
				for x := range p.across {
					levels[i] += in.block(p.dc, p.ac)
					p.means[first+y*p.stride+x] = uint8(min(max(128+(levels[i]*h.steps[p.table]+4)>>3, 0), 255))
				}
			}
		}
		if in.failed() {
			return false
		}
	}
	return true
}

func (h *header) picture() *image.RGBA {
	small := image.NewRGBA(image.Rect(0, 0, h.width/Scale, h.height/Scale))
	luma := &h.planes[0]
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			levels := [3]uint8{luma.means[y*luma.stride+x], 128, 128}
			for i := 1; i < len(h.planes); i++ {
				p := &h.planes[i]
				levels[i] = p.means[y*p.down/luma.down*p.stride+x*p.across/luma.across]
			}
			r, g, b := color.YCbCrToRGB(levels[0], levels[1], levels[2])
			small.SetRGBA(x, y, color.RGBA{r, g, b, 0xff})
		}
	}
	return small
}
