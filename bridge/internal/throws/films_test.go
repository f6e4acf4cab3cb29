package throws_test

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/throws"
	"github.com/pegwarden/pegwarden/bridge/internal/thumbnail"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var (
	films     = flag.Int("films", 8, "how many films of mixed acts to play")
	firstFilm = flag.Int("first-film", 0, "the seed of the first")
	readFilms = flag.Bool("read-films", false, "draw the films at 1280 by 720, and have the real reader read them")
)

// known is a shot whose dice are read from the script, so that many films take little time.
type known struct {
	dicerenders.Shot
	// width is that of the picture that it stands for.
	width int
}

func (k known) Thumbnail() (*image.RGBA, int) {
	large := k.Draw(k.width / 4)
	small := image.NewRGBA(image.Rect(0, 0, large.Rect.Dx()/2, large.Rect.Dy()/2))
	draw.ApproxBiLinear.Scale(small, small.Rect, large, large.Rect, draw.Src, nil)
	return small, thumbnail.Scale
}

// FileSize never changes, which is the worst case.
func (known) FileSize() int { return 1 }

func (k known) Read() (reading seedice.Reading) {
	scale := float64(k.width) / 1280
	jitter := rand.New(rand.NewPCG(uint64(k.At), 1))
	for _, d := range k.Visible() {
		x, y := d.X+jitter.NormFloat64(), d.Y+jitter.NormFloat64()
		size := dicerenders.DieEdge * (0.9 + 0.2*jitter.Float64())
		reading.Dice = append(reading.Dice, seedice.Die{Face: d.Face, Black: d.Black, Sure: !d.Tumbling, X: x * scale, Y: y * scale, Size: size * scale})
		if d.Tumbling {
			reading.Doubt = seedice.Unclear
		}
	}
	if reading.Dice == nil {
		reading.Doubt = seedice.NoDice
	}
	return reading
}

// drawn is a picture that the real reader reads.
type drawn struct{ image.Image }

func (d drawn) Thumbnail() (*image.RGBA, int) { return thumbnail.Of(d.Image), thumbnail.Scale }
func (drawn) FileSize() int                   { return 1 }
func (d drawn) Read() seedice.Reading         { return seedice.Read(d.Image) }

// heard is a throw, and when it was reported.
type heard struct {
	at    time.Duration
	faces []int
	doubt string
}

func millis(at time.Duration) throws.Millis { return throws.Millis(at.Milliseconds()) }

// watcher calls a detector as a camera does.
type watcher struct {
	throws.Detector
	heard []heard
}

func (w *watcher) note(at throws.Millis, throw *throws.Throw) {
	if throw == nil {
		return
	}
	var faces []int
	for _, d := range throw.Dice {
		faces = append(faces, d.Face)
	}
	slices.Sort(faces)
	w.heard = append(w.heard, heard{time.Duration(at) * time.Millisecond, faces, throw.Doubt})
}

func (w *watcher) waitUntil(at time.Duration) {
	for deadline, waiting := w.Deadline(); waiting && deadline <= millis(at); deadline, waiting = w.Deadline() {
		w.note(deadline, w.Silence())
	}
}

func (w *watcher) see(at time.Duration, picture throws.Picture) {
	w.waitUntil(at)
	w.note(millis(at), w.See(millis(at), picture))
}

// play shows a film. A sparse camera sends nothing while the scene is still, but for a frame each second. A lossy one drops
// frames at random, so long as it sends five a second.
func play(film *dicerenders.Film, width int, sparse, lossy bool) []heard {
	losses := rand.New(rand.NewPCG(uint64(len(film.Shots)), 1))
	var w watcher
	var sent time.Duration
	for i, shot := range film.Shots {
		if sparse && i > 0 && shot.IsLike(film.Shots[i-1]) && shot.At-sent < time.Second {
			continue
		}
		if lossy && i > 0 && shot.At-sent+film.Shots[1].At <= 200*time.Millisecond && losses.IntN(3) > 0 {
			continue
		}
		if sent = shot.At; *readFilms {
			w.see(shot.At, drawn{shot.Draw(1280)})
		} else {
			w.see(shot.At, known{shot, width})
		}
	}
	w.waitUntil(time.Hour)
	return w.heard
}

// The outcomes of an act.
const (
	logged  = "logged"
	ignored = "ignored"
	asked   = "asked"
	phantom = "phantom"
	missed  = "missed"
	wrong   = "wrong"
)

// outcomeOf judges what was heard from the start of an act to the start of the next.
func outcomeOf(film *dicerenders.Film, number int, all []heard) (outcome string, delay time.Duration) {
	act := film.Acts[number]
	mine := slices.DeleteFunc(slices.Clone(all), func(h heard) bool {
		return number > 0 && h.at <= act.From || number+1 < len(film.Acts) && h.at > film.Acts[number+1].From
	})
	sure := slices.DeleteFunc(slices.Clone(mine), func(h heard) bool { return h.doubt != "" })
	switch {
	case len(mine) == 0 && act.Faces == nil:
		return ignored, 0
	case len(mine) == 0:
		return missed, 0
	case len(sure) == 0:
		return asked, 0
	case act.Faces == nil || len(sure) > 1:
		return phantom, 0
	case !slices.Equal(sure[0].faces, act.Faces):
		return wrong, 0
	default:
		return logged, sure[0].at - act.Rest
	}
}

// improvised is ten acts, filmed in one of many ways.
func improvised(seed int) (film *dicerenders.Film, all []heard) {
	film = dicerenders.NewFilm(uint64(seed), []int{5, 10, 15, 30}[seed%4])
	film.Wobble, film.Restless = []float64{0, 0, 5, 0, 2}[seed%5], seed%7 == 4
	pause := 1.1
	if film.Restless {
		pause = 1.8
	}
	film.Lay(seed%3, true)
	for range 10 {
		film.Wait(pause)
		film.Improvise()
	}
	film.Wait(pause)
	return film, play(film, []int{640, 1280, 640}[seed%3], seed%5 == 1, seed%5 == 3)
}

// cameraOf names how a film was shot, and says how long after the first resting frame a throw may be reported.
// From a steady camera, that leaves 100 ms of the 400 for reading and saving.
func cameraOf(film *dicerenders.Film, lossy bool) (string, time.Duration) {
	switch {
	case film.Restless:
		return "restless", 1500 * time.Millisecond
	case film.Wobble > 0:
		return "hand-held", 400 * time.Millisecond
	case lossy:
		return "lossy", 600 * time.Millisecond
	default:
		return "steady", 300 * time.Millisecond
	}
}

// tally counts outcomes, by the kind of act.
type tally map[string]map[string]int

func (t tally) add(kind, outcome string) {
	if t[kind] == nil {
		t[kind] = map[string]int{}
	}
	t[kind][outcome]++
	t[kind]["in all"]++
}

func (t tally) String() string {
	var table strings.Builder
	for _, kind := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&table, "\n%45s %v", kind, t[kind])
	}
	return table.String()
}

func TestMixedActsGiveNoPhantomMissedOrWrongThrow(t *testing.T) {
	t.Parallel()
	const plain, other = "ALL PLAIN THROWS", "ALL THAT ARE NO THROW"
	counts, delays := tally{}, map[string][]time.Duration{}
	for seed := *firstFilm; seed < *firstFilm+toolbox.Repeats(*films, 1); seed++ {
		film, all := improvised(seed)
		camera, allowed := cameraOf(film, seed%5 == 3)
		for i, act := range film.Acts {
			outcome, delay := outcomeOf(film, i, all)
			if counts.add(act.Name, outcome); act.Faces == nil {
				counts.add(other, outcome)
			} else if !act.Doubtful {
				counts.add(plain, outcome)
			}
			if outcome == logged {
				delays[camera] = append(delays[camera], delay)
			}
			report := fmt.Sprintf("film %d (%s): %+v was %s after %v: %v", seed, camera, act, outcome, delay, near(all, act))
			if outcome == phantom || outcome == missed || outcome == wrong || delay > allowed {
				t.Error(report)
			} else if (outcome == asked) != act.Doubtful {
				t.Log(report)
			}
		}
	}
	t.Log(counts)
	for camera, times := range delays {
		slices.Sort(times)
		t.Logf("%s: reported %v after the first resting frame at the median, and %v at most", camera, times[len(times)/2], times[len(times)-1])
	}
	if 10*counts[plain][asked] > counts[plain]["in all"] || 50*counts[other][asked] > counts[other]["in all"] {
		t.Error("It asks about more than a tenth of plain throws, or a fiftieth of the acts that are none.")
	}
}

func near(all []heard, act dicerenders.Act) []heard {
	return slices.DeleteFunc(slices.Clone(all), func(h heard) bool { return h.at <= act.From || h.at > act.Rest+time.Second })
}
