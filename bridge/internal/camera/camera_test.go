package camera_test

import (
	"context"
	"errors"
	"image"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

const width = 640

// reel is a film of one throw, with its frames.
type reel struct {
	*dicerenders.Film
	files [][]byte
}

// oneThrow has a throw that lasts for a few frames at 30 a second, so that skipping frames could lose it.
var oneThrow = sync.OnceValue(func() reel {
	r := reel{Film: dicerenders.NewFilm(3, 30)}
	r.Wait(1.5)
	r.Throw(2, true)
	r.Wait(0.7)
	for _, shot := range r.Shots {
		if i := len(r.files); i > 0 && shot.IsLike(r.Shots[i-1]) && i%10 != 0 {
			r.files = append(r.files, r.files[i-1])
		} else {
			r.files = append(r.files, shot.JPEG(width))
		}
	}
	return r
})

// read knows the film's dice, and sees them once the picture is dark where each comes to rest.
func (r reel) read(picture image.Image) (reading seedice.Reading) {
	for _, die := range r.Shots[len(r.Shots)-1].Dice {
		const scale = width / 1280.0
		x, y, dark := die.X*scale, die.Y*scale, 0
		for step := -10; step <= 10; step++ {
			if _, green, _, _ := picture.At(int(x)+step, int(y)+step/3).RGBA(); green < 0x4000 {
				dark++
			}
		}
		if dark > 6 {
			reading.Dice = append(reading.Dice, seedice.Die{Face: die.Face, Black: true, Sure: true, X: x, Y: y, Size: dicerenders.DieEdge * scale})
		}
	}
	if reading.Dice == nil {
		reading.Doubt = seedice.NoDice
	}
	return reading
}

// harness runs a camera on the test's own clock.
type harness struct {
	*camera.Camera
	reel
	lock    sync.Mutex
	taken   []camera.Throw
	failure error
	reading func()
	taking  func()
}

func run(t *testing.T, test func(*testing.T, *harness)) {
	t.Helper()
	runOn(t, false, test)
}

func runOn(t *testing.T, oneThread bool, test func(*testing.T, *harness)) {
	t.Helper()
	film := oneThrow()
	synctest.Test(t, func(t *testing.T) {
		r := &harness{reel: film, reading: func() {}, taking: func() {}}
		r.Camera = camera.New(camera.Config{
			Read: func(picture image.Image) seedice.Reading {
				r.reading()
				return r.read(picture)
			},
			Changed: func() {}, Taker: func() func(image.Image, camera.Throw) error { return r.take },
			Log: slog.New(slog.DiscardHandler), Silence: 4 * time.Second, Silent: "It has gone.", OneThread: oneThread,
		})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go r.Run(ctx)
		test(t, r)
	})
}

func (r *harness) take(_ image.Image, throw camera.Throw) error {
	r.taking()
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.failure == nil {
		r.taken = append(r.taken, throw)
	}
	return r.failure
}

func (r *harness) fail(with error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.failure = with
}

func (r *harness) send(files [][]byte) {
	for _, file := range files {
		r.Frame(file)
		time.Sleep(time.Second / 30)
	}
	synctest.Wait()
}

// rest is the number of the first frame after the throw.
func (r *harness) rest() int {
	return slices.IndexFunc(r.Shots, func(shot dicerenders.Shot) bool { return shot.At == r.Acts[0].Rest })
}

func (r *harness) hasTaken(t *testing.T, count int) {
	t.Helper()
	synctest.Wait()
	if len(r.taken) != count || slices.ContainsFunc(r.taken, func(throw camera.Throw) bool { return len(throw.Dice) != 2 || throw.Doubt != "" }) {
		t.Fatalf("it has taken %+v, want %d sure throws of two dice", r.taken, count)
	}
}

func TestAThrowIsHandedOnOnceAndShown(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.send(r.files[:r.rest()-3])
		if status := r.Status(); !status.Connected || !status.Moving {
			t.Errorf("in mid-throw, the status is %+v", status)
		}
		r.send(r.files[r.rest()-3:])
		r.hasTaken(t, 1)
		if status := r.Status(); status.Moving || len(status.Dice) != 2 || status.Last == nil || status.Width != width || r.Picture() == nil {
			t.Errorf("at rest, the status is %+v", status)
		}
	})
}

func TestACameraThatSendsOnlyChangesHasItsSilenceTakenForRest(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.send(r.files[:1])
		time.Sleep(2 * time.Second)
		r.send(r.files[r.rest()-15 : r.rest()+1])
		time.Sleep(300 * time.Millisecond)
		r.hasTaken(t, 1)
	})
}

func TestATumbleOfTwoFramesIsNotSkipped(t *testing.T) {
	for offset := range toolbox.Repeats(5, 1) {
		run(t, func(t *testing.T, r *harness) {
			r.send(slices.Concat(r.files[offset:44], r.files[r.rest()-12:r.rest()-10], r.files[r.rest():]))
			r.hasTaken(t, 1)
		})
	}
}

func TestDiceThatLieThereAfterABreakAreNoThrow(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.send(r.files[:r.rest()-3])
		r.Lost("The cable is out.")
		if synctest.Wait(); r.Status().Connected || r.Status().Advice != "The cable is out." || r.Picture() != nil {
			t.Errorf("the status is %+v", r.Status())
		}
		r.send(r.files[r.rest():])
		r.hasTaken(t, 0)
		if time.Sleep(5 * time.Second); r.Status().Advice != "It has gone." {
			t.Errorf("after a silence, the status is %+v", r.Status())
		}
	})
}

func TestThrowsThatCannotBeSavedWaitTheirTurn(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.fail(errors.New("the disk is full"))
		r.send(slices.Concat(r.files, r.files))
		r.Lost("The cable is out.")
		if time.Sleep(time.Minute); !strings.HasSuffix(r.Status().Advice, "keeps trying. the disk is full") {
			t.Errorf("the status is %+v", r.Status())
		}
		r.fail(nil)
		time.Sleep(time.Minute)
		r.hasTaken(t, 2)
	})
}

func TestASpoiltFrameIsPassedOverAndManyAreReported(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		spoilt := r.files[0][:2000]
		r.send(slices.Concat(r.files[:r.rest()], [][]byte{spoilt}, r.files[r.rest():]))
		r.hasTaken(t, 1)
		if r.send(slices.Repeat([][]byte{spoilt}, 30)); r.Status().Connected || !strings.Contains(r.Status().Advice, "damaged or cut short") {
			t.Errorf("the status is %+v", r.Status())
		}
	})
}

func TestASlowReaderDropsOldFramesAndAFaultyOneEndsNothing(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.reading = func() {
			r.reading = func() { time.Sleep(time.Second) }
			panic("a fault")
		}
		r.send(slices.Concat(r.files[:40], r.files[:40], r.files, r.files[len(r.files)-1:]))
		time.Sleep(3500 * time.Millisecond)
		r.hasTaken(t, 1)
	})
}
