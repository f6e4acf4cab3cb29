package throws_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/jpeg"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/thumbnail"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

var (
	photos = flag.String("photos", "", "cut videos together from the JPEGs in this folder, in place of the renders")
	cuts   = flag.Int("cuts", 3, "how many videos of each kind to cut together from stills")
)

var screen = image.Rect(0, 0, 640, 480)

// still is a picture that is read at most once, however long it is held.
type still struct {
	*image.RGBA
	name    string
	size    int
	small   *image.RGBA
	reading *seedice.Reading
}

func (s *still) Thumbnail() (*image.RGBA, int) {
	if s.small == nil {
		s.small = thumbnail.Of(s.RGBA)
	}
	return s.small, thumbnail.Scale
}

func (s *still) FileSize() int {
	if s.size == 0 {
		var file bytes.Buffer
		_ = jpeg.Encode(&file, s.RGBA, nil) // a buffer takes every write
		s.size = file.Len()
	}
	return s.size
}

func (s *still) Read() seedice.Reading {
	if s.reading == nil {
		s.reading = new(seedice.Read(s.RGBA))
	}
	return *s.reading
}

func (s *still) faces() (faces []int) {
	for _, d := range s.Read().Dice {
		faces = append(faces, d.Face)
	}
	slices.Sort(faces)
	return faces
}

// readableStills leaves out those that the reader is unsure of, as only the finding of throws is on trial.
func readableStills(t *testing.T) (stills []*still) {
	t.Helper()
	files := map[string][]byte{}
	for _, name := range []string{"two-black", "two-black-again", "one-white", "three-white", "three-black", "two-black-one-white", "wide-two-black"} {
		files[name] = dicerenders.Named(name + ".jpg").JPEG
	}
	if *photos != "" {
		clear(files)
		paths, _ := filepath.Glob(filepath.Join(*photos, "*.jpg"))
		for _, path := range paths {
			files[filepath.Base(path)], _ = os.ReadFile(path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		whole, err := jpeg.Decode(bytes.NewReader(files[name]))
		if err != nil {
			t.Fatal(err)
		}
		s, size := &still{RGBA: image.NewRGBA(screen), name: name}, whole.Bounds().Size()
		fitted := image.Pt(min(640, size.X*480/size.Y), min(480, size.Y*640/size.X))
		draw.BiLinear.Scale(s.RGBA, image.Rectangle{Max: fitted}.Add(screen.Max.Sub(fitted).Div(2)), whole, whole.Bounds(), draw.Src, nil)
		if s.Read().Sure() {
			stills = append(stills, s)
		}
	}
	if len(stills) < 5 {
		t.Fatalf("the reader is sure of only %d pictures", len(stills))
	}
	return stills
}

// moved turns and shifts a picture. What that uncovers is black, or else the picture as it was.
func (s *still) moved(degrees, dx, dy float64, onBlack bool) *still {
	next := image.NewRGBA(screen)
	if !onBlack {
		copy(next.Pix, s.Pix)
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	draw.ApproxBiLinear.Transform(next, f64.Aff3{cos, -sin, 320 - 320*cos + 240*sin + dx, sin, cos, 240 - 320*sin - 240*cos + dy}, s.RGBA, screen, draw.Src, nil)
	return &still{RGBA: next}
}

func (s *still) blurred(pixels int) *still {
	small, next := image.NewRGBA(image.Rectangle{Max: screen.Max.Div(pixels)}), image.NewRGBA(screen)
	draw.BiLinear.Scale(small, small.Rect, s.RGBA, screen, draw.Src, nil)
	draw.ApproxBiLinear.Scale(next, screen, small, small.Rect, draw.Src, nil)
	return &still{RGBA: next}
}

func (s *still) lit(gain float64) *still {
	next := image.NewRGBA(screen)
	for i, level := range s.Pix {
		if next.Pix[i] = uint8(min(float64(level)*gain, 255)); i%4 == 3 {
			next.Pix[i] = level
		}
	}
	return &still{RGBA: next}
}

// behindAHand paints a flat oval, as a quick test video would.
func (s *still) behindAHand(middle image.Point, width int) *still {
	next := image.NewRGBA(screen)
	copy(next.Pix, s.Pix)
	for y := range 480 {
		if across := 1 - math.Pow(float64(y-middle.Y)/(1.5*float64(width)), 2); across > 0 {
			half := int(float64(width) * math.Sqrt(across))
			draw.Draw(next, image.Rect(middle.X-half, y, middle.X+half, y+1), image.NewUniform(color.RGBA{222, 170, 138, 255}), image.Point{}, draw.Src)
		}
	}
	return &still{RGBA: next}
}

// cutter makes the frames between two stills.
type cutter struct {
	*rand.Rand
	stills []*still
}

func (c cutter) within(most float64) float64 { return (2*c.Float64() - 1) * most }
func (c cutter) any() *still                 { return c.stills[c.IntN(len(c.stills))] }

func (c cutter) few(frame func(left float64) *still) (frames []*still) {
	for count, i := 3+c.IntN(6), 0; i < count; i++ {
		frames = append(frames, frame(1-float64(i)/float64(count)))
	}
	return frames
}

var tumbles = map[string]func(c cutter, to *still) []*still{
	"turned, shifted and blurred": func(c cutter, to *still) []*still {
		return c.few(func(float64) *still { return to.moved(c.within(180), c.within(80), c.within(60), true).blurred(8) })
	},
	"settling": func(c cutter, to *still) []*still {
		return c.few(func(left float64) *still {
			return to.moved(c.within(60*left), c.within(120*left), c.within(90*left), false).blurred(2 + int(10*left))
		})
	},
	"shifted and blurred": func(c cutter, to *still) []*still {
		return c.few(func(float64) *still { return to.moved(0, c.within(130), c.within(100), false).blurred(6) })
	},
	"other photos": func(c cutter, _ *still) []*still { return c.few(func(float64) *still { return c.any() }) },
	"other photos, blurred": func(c cutter, _ *still) []*still {
		return c.few(func(float64) *still {
			return c.any().moved(c.within(30), c.within(60), c.within(60), false).blurred(10)
		})
	},
}

// Each of these ends on the frame that is then held.
var distractions = map[string]func(c cutter, s *still) []*still{
	"a hand passes": func(c cutter, s *still) (frames []*still) {
		width, y, step := 90+c.IntN(130), 140+c.IntN(200), 50+c.IntN(150)
		for x := -width; x < 640+width; x += step {
			frames = append(frames, s.behindAHand(image.Pt(x, y), width))
		}
		return append(frames, s)
	},
	"a hand rests": func(c cutter, s *still) []*still {
		width := 120 + c.IntN(130)
		entering, over := s.behindAHand(image.Pt(40, 260), width), s.behindAHand(image.Pt(320, 240), width)
		return slices.Concat([]*still{entering}, slices.Repeat([]*still{over}, 15), []*still{entering, s})
	},
	"the light changes": func(c cutter, s *still) []*still {
		gain := []float64{0.5, 0.7, 1.25}[c.IntN(3)]
		return append(c.few(func(left float64) *still { return s.lit(gain + (1-gain)*left) }), s.lit(gain))
	},
	"the light goes off and on": func(_ cutter, s *still) []*still { return append(slices.Repeat([]*still{s.lit(0.04)}, 15), s) },
	"a nudge": func(c cutter, s *still) []*still {
		degrees, dx, dy := c.within(3), c.within(25), c.within(25)
		at := func(left float64) *still { return s.moved(degrees*(1-left), dx*(1-left), dy*(1-left), false) }
		return append(c.few(at)[c.IntN(3):], at(0))
	},
	"the camera swings back": func(c cutter, s *still) (frames []*still) {
		dx, dy, pace := c.within(110), c.within(80), 0.9+c.Float64()
		for i := range 10 {
			swing := math.Sin(pace*float64(i+1)) * math.Pow(0.7, float64(i))
			frames = append(frames, s.moved(0, dx*swing, dy*swing, false).blurred(2+int(6*math.Abs(swing))))
		}
		return append(frames, s)
	},
	"it loses focus": func(c cutter, s *still) []*still {
		return append(c.few(func(left float64) *still { return s.blurred(2 + int(14*left)) }), s)
	},
}

// cutTogether holds one still, shows some frames, and holds the last of them.
func cutTogether(rate int, first *still, frames []*still) []heard {
	var w watcher
	hold := func(s *still) []*still { return slices.Repeat([]*still{s}, 3*rate/2) }
	for i, s := range slices.Concat(hold(first), frames, hold(frames[len(frames)-1])) {
		w.see(time.Duration(i)*time.Second/time.Duration(rate), s)
	}
	return w.heard
}

func verdict(all []heard, want []int) string {
	switch {
	case len(all) == 0 && want == nil:
		return ignored
	case len(all) == 0:
		return missed
	case !slices.ContainsFunc(all, func(h heard) bool { return h.doubt == "" }):
		return asked
	case want == nil || len(all) > 1:
		return phantom
	case !slices.Equal(all[0].faces, want):
		return wrong
	default:
		return logged
	}
}

func TestVideosCutTogetherFromStills(t *testing.T) {
	if testing.Short() {
		t.Skip("this test judges by many videos")
	}
	t.Parallel()
	stills, counts := readableStills(t), tally{}
	try := func(name string, seed int, want string, cut func(c cutter) (first *still, frames []*still, faces []int)) {
		first, frames, faces := cut(cutter{rand.New(rand.NewPCG(uint64(seed), uint64(len(name)))), stills})
		all := cutTogether([]int{10, 15, 30}[seed%3], first, frames)
		outcome := verdict(all, faces)
		counts.add("ALL", outcome)
		if counts.add(name, outcome); outcome != want {
			report := t.Errorf
			if outcome == asked {
				report = t.Logf
			}
			report("%s %d, from %s to %s: %s: %v", name, seed, first.name, frames[len(frames)-1].name, outcome, all)
		}
	}
	for seed := range *cuts {
		for name, tumble := range tumbles {
			try(name, seed, logged, func(c cutter) (*still, []*still, []int) {
				from, to := c.any(), c.any()
				for from == to {
					to = c.any()
				}
				return from, append(tumble(c, to), to), to.faces()
			})
			try(name+", twice the same", seed, logged, func(c cutter) (*still, []*still, []int) {
				s := c.any()
				return s, append(tumble(c, s), s), s.faces()
			})
		}
		for name, distract := range distractions {
			try(name, seed, ignored, func(c cutter) (*still, []*still, []int) {
				s := c.any()
				return s, distract(c, s), nil
			})
		}
	}
	if t.Logf("from %d stills:%s", len(stills), counts); 10*counts["ALL"][asked] > counts["ALL"]["in all"] {
		t.Error("It asks about more than a tenth of the videos.")
	}
}
