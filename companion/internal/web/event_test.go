package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

func TestEventsThatWereCompressedApartMakeOneWholeGzipFile(t *testing.T) {
	var file, want bytes.Buffer
	stream, err := startGzip(&file)
	shared := NewEvent(Frame("patch", []byte(strings.Repeat("a long line\r", 9000))))
	for _, event := range []*Event{shared, ping, shared} {
		if want.Write(event.plain); err == nil {
			err = stream.write(event)
		}
	}
	stream.end()
	text, opening := gzip.NewReader(&file)
	if err != nil || opening != nil {
		t.Fatal(err, opening)
	}
	if got, err := io.ReadAll(text); err != nil || !bytes.Equal(got, want.Bytes()) {
		t.Errorf("it has %d bytes, want %d: %v", len(got), want.Len(), err)
	}
}
