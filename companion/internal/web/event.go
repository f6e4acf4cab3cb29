package web

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"
	"sync"
)

// Event is a server-sent event. It never changes, so many streams can send the same one, and it is compressed only once.
type Event struct {
	plain    []byte
	deflated func() []byte
}

// NewEvent returns the event that Frame has written.
func NewEvent(framed []byte) *Event {
	return &Event{framed, sync.OnceValue(func() []byte { return deflate(framed) })}
}

// Frame writes an event. It starts a new data line at each line ending, a lone CR included, so that no text can end the event.
func Frame(name string, data []byte) []byte {
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	plain := append(make([]byte, 0, len(name)+len(data)+16), "event: "+name+"\n"...)
	for line := range bytes.SplitSeq(data, []byte("\n")) {
		plain = append(append(append(plain, "data: "...), line...), '\n')
	}
	return append(plain, '\n')
}

var deflaters = sync.Pool{New: func() any {
	deflater, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for a level that does not exist
	return deflater
}}

// onePacket is the length of an event that takes a single packet as it is, so that compressing it would only delay it.
const onePacket = 1200

// deflate returns blocks that refer to nothing before them, and leave their stream open for more.
func deflate(plain []byte) []byte {
	if len(plain) <= onePacket {
		// A stored block (RFC 1951, section 3.2.4), and then an empty one, which some readers wait for.
		length := uint16(len(plain))
		header := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16([]byte{0}, length), ^length)
		return slices.Concat(header, plain, []byte{0, 0, 0, 0xff, 0xff})
	}
	deflater, _ := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(deflater)
	var blocks bytes.Buffer
	// Writing to a buffer cannot fail.
	deflater.Reset(&blocks)
	_, _ = deflater.Write(plain)
	_ = deflater.Flush()
	return blocks.Bytes()
}

// gzipStream joins events that were compressed one by one into a gzip file (RFC 1952). A gzip.Writer
// would do the same, but keeps a megabyte for as long as its stream is open.
type gzipStream struct {
	out      io.Writer
	checksum uint32
	length   uint32
}

func startGzip(out io.Writer) (*gzipStream, error) {
	_, err := io.WriteString(out, "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff")
	return &gzipStream{out: out}, err
}

func (g *gzipStream) write(event *Event) error {
	g.checksum, g.length = crc32.Update(g.checksum, crc32.IEEETable, event.plain), g.length+uint32(len(event.plain))
	_, err := g.out.Write(event.deflated())
	return err
}

func (g *gzipStream) end() {
	const lastBlock = "\x03\x00"
	// The client has usually gone by now.
	_, _ = g.out.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(lastBlock), g.checksum), g.length))
}
