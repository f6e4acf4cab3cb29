package test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

// clip is the frames of one act, of which the last shows the scene at rest again.
type clip struct {
	frames [][]byte
	faces  []int
}

// clipOf adds an act to a film. Clips are drawn first, so that a busy machine can still send them on time.
func clipOf(film *dicerenders.Film, width int, act func()) (c clip) {
	from, acts := len(film.Shots), len(film.Acts)
	act()
	for rest := len(film.Shots); len(film.Shots) == rest; {
		film.Wait(0.01)
	}
	for _, shot := range film.Shots[from:] {
		c.frames = append(c.frames, shot.JPEG(width))
	}
	if len(film.Acts) > acts {
		c.faces = film.Acts[acts].Faces
	}
	return c
}

const clipRate, clipWidth = 12, 800

// clips is what most tests show: two dice that lie there, a hand over them, and two throws of the same faces.
var clips = sync.OnceValue(func() (e struct{ lying, hand, throw, same clip }) {
	film := dicerenders.NewFilm(7, clipRate)
	e.lying = clipOf(film, clipWidth, func() { film.Lay(2, true) })
	e.hand = clipOf(film, clipWidth, func() { film.PassHand(0.1) })
	e.throw = clipOf(film, clipWidth, func() { film.Rethrow(2, true) })
	e.same = clipOf(film, clipWidth, film.ThrowTheSame)
	return e
})

// webcam serves MJPEG on loopback. It shows one of its resting frames after another, until it is given a clip.
type webcam struct {
	*httptest.Server
	clips chan clip
	// rested has the time at which each clip's last frame was sent.
	rested chan time.Time

	lock    sync.Mutex
	resting [][]byte
}

const webcamPassword = "hunter2"

func newWebcam(t testing.TB, rate int, resting ...[]byte) *webcam {
	t.Helper()
	w := &webcam{clips: make(chan clip), rested: make(chan time.Time, 1), resting: resting}
	w.Server = httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password != webcamPassword {
			out.Header().Set("WWW-Authenticate", `Basic realm="camera"`)
			out.WriteHeader(http.StatusUnauthorized)
			return
		}
		out.Header().Set("Content-Type", "multipart/x-mixed-replace;boundary=frame")
		send := func(frame []byte) {
			time.Sleep(time.Second / time.Duration(rate))
			fmt.Fprintf(out, "\r\n--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s", len(frame), frame)
			out.(http.Flusher).Flush()
		}
		for i := 0; request.Context().Err() == nil; i++ {
			select {
			case c := <-w.clips:
				for _, frame := range c.frames {
					send(frame)
				}
				w.hold(c.frames[len(c.frames)-1])
				w.rested <- time.Now()
			default:
				w.lock.Lock()
				frame := w.resting[i%len(w.resting)]
				w.lock.Unlock()
				send(frame)
			}
		}
	}))
	t.Cleanup(func() {
		w.CloseClientConnections()
		w.Close()
	})
	return w
}

func (w *webcam) flag() string {
	return "--camera=dice=" + strings.Replace(w.URL, "//", "//admin:"+webcamPassword+"@", 1) + "/stream"
}

func (w *webcam) hold(frames ...[]byte) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.resting = frames
}

// play returns when the clip's dice came to rest.
func (w *webcam) play(c clip) time.Time {
	w.clips <- c
	return <-w.rested
}

// eventually asks again after each change to the Hardware page, and at least as often as that has a ping.
func (s *server) eventually(what string, holds func() bool) {
	s.Helper()
	await(s, s.stream("/hardware"), what, func(event) bool { return holds() })
}

// camera waits until the first camera is as wanted.
func (s *server) camera(what string, wanted func(bridge.Device) bool) (found bridge.Device) {
	s.Helper()
	s.eventually(what, func() bool {
		devices := decode[bridge.Hardware](s.call(s.key, "GET", "/api/v1/hardware", "").is(200)).Devices
		at := slices.IndexFunc(devices, func(d bridge.Device) bool { return d.Kind == "camera" && wanted(d) })
		if at >= 0 {
			found = devices[at]
		}
		return at >= 0
	})
	return found
}

func atRest(d bridge.Device) bool { return d.Connected && d.Motion == "idle" }

// hasSeen waits for so many throws, and demands that the log has just those, from a camera.
func (s *server) hasSeen(thrown ...clip) []bridge.Roll {
	s.Helper()
	s.eventually(fmt.Sprint(len(thrown), " throws"), func() bool { return len(s.rolls()) >= len(thrown) })
	rolls := s.rolls()
	if !slices.EqualFunc(rolls, thrown, func(roll bridge.Roll, c clip) bool {
		return roll.Source == "camera" && slices.Equal(slices.Sorted(slices.Values(roll.Faces)), c.faces)
	}) {
		s.Fatalf("the dice log is %+v, and the last throw was %v", rolls, thrown[len(thrown)-1].faces)
	}
	return rolls
}
