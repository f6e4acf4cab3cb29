package mjpeg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

var one, two = dicerenders.Named("two-black.jpg").JPEG, dicerenders.Named("one-white.jpg").JPEG

// withEXIF gives a JPEG a segment that holds another, as a phone's does for its preview.
func withEXIF(file []byte) []byte {
	inner := "Exif\x00\x00\xff\xd8\xff\xda\x00\x02\xff\xd9"
	return slices.Concat(file[:2], []byte{0xff, exif, 0, byte(2 + len(inner))}, []byte(inner), file[2:])
}

func withoutTables(file []byte) []byte {
	for at, segment := range segments(file) {
		if segment[1] == huffmanTables {
			return slices.Concat(file[:at], file[at+len(segment):])
		}
	}
	return file
}

func TestFramesAreFoundHoweverTheyAreWrapped(t *testing.T) {
	for name, wrapping := range map[string]string{
		"as the standard has it":     "--b\r\nContent-Type: image/jpeg\r\nContent-Length: %[1]d\r\n\r\n%[2]s\r\n",
		"the boundary afterwards":    "Content-Type: image/jpeg\r\nContent-Length: %[1]d\r\n\r\n%[2]s\r\n--b\r\n",
		"no length":                  "--b\nContent-type: image/jpeg\n\n%[2]s\n",
		"a false length":             "----b\r\nContent-Length: 9%[1]d\r\n\r\n%[2]s",
		"padding after each picture": "--b\r\nContent-Length: %[1]d\r\n\r\n%[2]s\x00\x00\xff\xff\xff",
		"no wrapping":                "%[2]s",
	} {
		want := [][]byte{one, withEXIF(two), one}
		var stream bytes.Buffer
		for _, file := range want {
			fmt.Fprintf(&stream, wrapping, len(file), file)
		}
		frames := newSplitter(iotest.HalfReader(&stream))
		for i, file := range want {
			if got, err := frames.next(); err != nil || !bytes.Equal(got, file) {
				t.Fatalf("%s: frame %d has %d bytes of %d, and the error %v", name, i, len(got), len(file), err)
			}
		}
		if _, err := frames.next(); !errors.Is(err, io.EOF) {
			t.Errorf("%s: it ends with %v", name, err)
		}
	}
}

func TestAFrameIsWholeAtItsLastByteAndOneCutShortIsDropped(t *testing.T) {
	stream := io.MultiReader(bytes.NewReader(two[:len(two)/2]), bytes.NewReader(one), iotest.ErrReader(errors.New("it read on")))
	if got, err := newSplitter(stream).next(); err != nil || !bytes.Equal(got, one) {
		t.Errorf("the frame has %d bytes of %d, and the error %v", len(got), len(one), err)
	}
}

func TestMendingAddsHuffmanTablesAndDropsEXIF(t *testing.T) {
	bare := withoutTables(one)
	if _, err := jpeg.Decode(bytes.NewReader(bare)); err == nil {
		t.Fatal("a frame with no tables needs no mending")
	}
	for name, file := range map[string][]byte{"no tables": bare, "EXIF": withEXIF(one), "both": withEXIF(bare), "neither": one} {
		if !bytes.Equal(Repair(file), one) {
			t.Errorf("a frame with %s is not mended", name)
		}
	}
}

func FuzzFrames(f *testing.F) {
	f.Add(withEXIF(withoutTables(one))[:400])
	f.Fuzz(func(t *testing.T, stream []byte) {
		Repair(stream)
		if frame, err := newSplitter(bytes.NewReader(stream)).next(); err == nil && !bytes.Contains(stream, frame[2:]) {
			t.Error("a frame is not from its stream")
		}
	})
}

// news has "frame" for each frame, and the advice for each loss.
type news struct {
	ctx   context.Context
	heard chan string
}

func (n news) Frame([]byte) { n.Lost("frame") }

func (n news) Lost(advice string) {
	select {
	case n.heard <- advice:
	case <-n.ctx.Done():
	}
}

func keep(t *testing.T, stall time.Duration, camera http.HandlerFunc) <-chan string {
	t.Helper()
	server := httptest.NewServer(camera)
	t.Cleanup(server.Close)
	stream, err := Parse(strings.Replace(server.URL, "//", "//admin:s3%2Fcret@", 1) + "/video?pwd=s3cret")
	if err != nil {
		t.Fatal(err)
	}
	stream.stallTime = stall
	n := news{t.Context(), make(chan string)}
	go stream.Run(t.Context(), n)
	return n.heard
}

func send(w http.ResponseWriter, file []byte) {
	w.Header().Set("Content-Type", "multipart/x-mixed-replace;boundary=b")
	fmt.Fprintf(w, "--b\r\n\r\n%s", file)
	w.(http.Flusher).Flush()
}

func TestAStreamIsOpenedAgainWhenItEndsOrFallsSilent(t *testing.T) {
	t.Parallel()
	visits := make(chan int, 3)
	for visit := range cap(visits) {
		visits <- visit
	}
	heard := keep(t, 2*time.Second, func(w http.ResponseWriter, r *http.Request) {
		if name, password, _ := r.BasicAuth(); name != "admin" || password != "s3/cret" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		visit := <-visits
		if send(w, one); visit > 0 {
			<-r.Context().Done()
		}
	})
	for _, want := range []string{"frame", errEnded.Error(), "frame", "frame"} {
		if got := <-heard; got != want {
			t.Fatalf("it heard %q, want %q", got, want)
		}
	}
}

func TestWhatIsNotAStreamIsNamedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	status := func(code int, header ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			for pair := range slices.Chunk(header, 2) {
				w.Header().Set(pair[0], pair[1])
			}
			w.WriteHeader(code)
		}
	}
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it followed a camera to another host") }))
	defer elsewhere.Close()
	for want, camera := range map[string]http.HandlerFunc{
		"a name and a password":     status(401),
		"Digest":                    status(401, "WWW-Authenticate", `Digest realm="camera"`),
		"nothing at that address":   status(404),
		"503 (Service Unavailable)": status(503),
		"does not follow":           status(302, "Location", strings.Replace(elsewhere.URL, "127.0.0.1", "localhost", 1)),
		"a web page":                status(200, "Content-Type", "text/html; charset=utf-8"),
		"other than JPEG":           func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"ok": true}`) },
		"larger than 4 MiB":         func(w http.ResponseWriter, _ *http.Request) { send(w, append(one[:1000:1000], make([]byte, 5<<20)...)) },
		"does not answer":           func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"one picture": func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, "a.jpg", time.Time{}, bytes.NewReader(one))
		},
	} {
		if got := <-keep(t, time.Minute, camera); !strings.Contains(got, want) || strings.Contains(got, "cret") {
			t.Errorf("it heard %q, want %q", got, want)
		}
	}
	silent := func(w http.ResponseWriter, r *http.Request) {
		send(w, nil)
		<-r.Context().Done()
	}
	if got := <-keep(t, 50*time.Millisecond, silent); got != errNoFrames.Error() {
		t.Errorf("a silent camera gave %q", got)
	}
}

func TestNeitherANameNorAnErrorHasThePassword(t *testing.T) {
	if stream, err := Parse("http://admin:s3cret@cam.local:81/stream?pwd=s3cret"); err != nil || stream.Name() != "cam.local:81/stream" {
		t.Errorf("the stream is %+v, with the error %v", stream, err)
	}
	for _, address := range []string{
		"", "admin:s3cret@cam/stream", "rtsp://admin:s3cret@cam", "file:///s3cret", "http://admin:s3cret%@cam", "http://admin:s3/cret@cam",
		"http://admin:12/s3cret@cam/stream", "http://admin:12#s3cret@cam", "http://admin:12?s3cret@cam/stream",
	} {
		if _, err := Parse(address); err == nil || strings.Contains(err.Error(), "cret") {
			t.Errorf("%q gave the error %v", address, err)
		}
	}
}
