package test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

func TestAThrowSeenWhileTheDiskIsFullIsSavedLater(t *testing.T) {
	t.Parallel()
	e := clips()
	webcam := newWebcam(t, clipRate, e.lying.frames...)
	s := serve(t, webcam.flag())
	s.camera("the camera", atRest)
	g := s.create(bookWithHardware)
	s.limitFileSize(1)
	webcam.play(e.throw)
	s.camera("the warning", func(d bridge.Device) bool { return strings.Contains(d.Advice, "not been saved yet") })
	s.limitFileSize(unix.RLIM_INFINITY)
	if roll := s.hasSeen(e.throw)[0]; roll.Game != g.id {
		t.Errorf("the roll is %+v", roll)
	}
}

// docs/camera.md gives the method and the figures of these benchmarks.

// noisyRest is frames of a bowl at rest, of 1280 by 720, no two of which are the same file.
func noisyRest(film *dicerenders.Film) [][]byte {
	return clipOf(film, 1280, func() { film.Wait(0.3) }).frames
}

// BenchmarkWatchedBowl watches one throw, and then a bowl at rest for a second an iteration.
func BenchmarkWatchedBowl(b *testing.B) {
	const rate = 30
	film := dicerenders.NewFilm(1, rate)
	empty, throw, resting := noisyRest(film), clipOf(film, 1280, func() { film.Throw(2, true) }), noisyRest(film)
	unwatched := serve(b)
	unwatched.create(bookWithHardware)
	unwatched.stream("/hardware")
	measure := func(b *testing.B, s *server, second func()) {
		b.Helper()
		busy, start := s.busyTime(), time.Now()
		for b.Loop() {
			second()
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(100*(s.busyTime()-busy).Seconds()/time.Since(start).Seconds(), "%-of-a-core")
		b.ReportMetric(s.peakMemory()-unwatched.peakMemory(), "more-peak-MiB")
		b.ReportMetric(float64(len(resting[0]))/1024, "KiB-a-frame")
	}
	b.Run("stream", func(b *testing.B) {
		webcam := newWebcam(b, rate, empty...)
		s := serve(b, webcam.flag())
		s.create(bookWithHardware)
		s.camera("the camera", atRest)
		webcam.play(throw)
		webcam.hold(resting...)
		s.hasSeen(throw)
		measure(b, s, func() { time.Sleep(time.Second) })
	})
	b.Run("page", func(b *testing.B) {
		s := serve(b)
		s.create(bookWithHardware)
		s.stream("/camera")
		send := func(frames [][]byte) {
			for _, frame := range frames {
				s.call(s.key, "POST", "/camera/frames", string(frame)).is(204)
			}
		}
		send(slices.Concat(empty, empty, throw.frames, resting))
		s.hasSeen(throw)
		measure(b, s, func() { send(resting) })
	})
}

// awaitRoll returns when a view with the nth roll arrived, or false if none did, as when the camera has asked instead.
func awaitRoll(b *testing.B, events <-chan event, nth int) (time.Time, bool) {
	b.Helper()
	for late := time.After(3 * time.Second); ; {
		select {
		case e := <-events:
			if view := decode[bridge.View](reply{TB: b, body: []byte(e.data)}); view.LastRoll != nil && view.LastRoll.Number == int64(nth) {
				return e.arrived, true
			}
		case <-late:
			return time.Time{}, false
		}
	}
}

// BenchmarkRestToLog times each throw from the sending of its first resting frame to its arrival in a game's event stream.
func BenchmarkRestToLog(b *testing.B) {
	unwatched := serve(b)
	unwatched.create(bookWithHardware)
	unwatched.stream("/hardware")
	for _, rate := range []int{30, 10, 5} {
		b.Run(fmt.Sprint(rate, "-a-second"), func(b *testing.B) {
			film := dicerenders.NewFilm(2, rate)
			webcam := newWebcam(b, rate, noisyRest(film)...)
			s := serve(b, webcam.flag())
			s.camera("the camera", atRest)
			events := s.stream(s.create(bookWithHardware).path + "/events")
			var times []time.Duration
			var logged []clip
			for b.Loop() {
				throw := clipOf(film, 1280, func() { film.Rethrow(2, true) })
				resting := noisyRest(film)
				rested := webcam.play(throw)
				webcam.hold(resting...)
				if arrived, found := awaitRoll(b, events, len(logged)+1); found {
					logged, times = append(logged, throw), append(times, arrived.Sub(rested))
				}
			}
			if logged == nil {
				b.Fatal("no throw was logged")
			}
			s.hasSeen(logged...)
			reportTimes(b, "rest-to-log", times)
			b.ReportMetric(float64(b.N-len(logged)), "not-logged")
			b.ReportMetric(s.peakMemory()-unwatched.peakMemory(), "more-peak-MiB")
		})
	}
}
