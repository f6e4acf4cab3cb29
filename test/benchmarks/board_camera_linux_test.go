package benchmarks_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/film"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// docs/camera-board.md gives the method and the figures of these benchmarks.

// filmedGame is the real binary following a film of the printed board, of 1280 by 720.
type filmedGame struct {
	*testserver.Game
	film   *film.Film
	webcam *fakecamera.Webcam
	events <-chan testserver.Event
	steps  int
}

func newFilmedGame(b *testing.B, rate int) *filmedGame {
	b.Helper()
	g := &filmedGame{film: film.New(1, film.Printed, film.Options{Width: 1280, Height: 720, Rate: rate, Calm: true})}
	g.webcam = fakecamera.New(b, rate, g.rest()...)
	g.begin(testserver.StartBinary(b, g.webcam.BoardFlag()))
	return g
}

// begin starts a game on an empty board.
func (g *filmedGame) begin(s *testserver.Server) {
	g.film.Set(pegs.NoPegs)
	g.webcam.Hold(g.rest()...)
	g.Game, g.steps = s.Create(samplegames.SixGodsWithBoard), 0
	g.Until("an empty board", func(view bridge.View) bool {
		return testserver.BoardIsRead(view) && view.Devices[0].Holes == string(pegs.NoPegs)
	})
	g.events = g.Stream(g.Path + "/events")
}

// rest returns frames of the board as it lies, each with other noise than the last.
func (g *filmedGame) rest() (frames [][]byte) {
	for range 4 {
		frames = append(frames, g.film.Frame().JPEG())
	}
	return frames
}

// step films a move, and returns how long after the hand left the picture the move was in the game's event stream.
// After every four moves a new game begins, so that no power ever wakes.
func (g *filmedGame) step() time.Duration {
	const opening = "gKbD"
	if g.steps == len(opening) {
		g.begin(g.Server)
	}
	peg := opening[g.steps]
	g.steps++
	return g.act(g.film.Holes().With(spotOf(peg), peg))
}

func spotOf(peg byte) int {
	spot, _ := pegs.NoPegs.With(0, peg).At(0)
	return int(spot.Piece.God())*pegs.HolesPerDomain + 2
}

func (g *filmedGame) act(holes pegs.Holes) time.Duration {
	var clip fakecamera.Clip
	version := g.View().Version
	g.film.Act(holes, func(frame *film.Frame) { clip.Frames = append(clip.Frames, frame.JPEG()) })
	// The clip ends with the first frame that has no hand in it, which may be taken a little after the hand has left.
	late := time.Duration(g.film.Now-g.film.HandLeft) * time.Millisecond
	resting := g.rest()
	clip.Frames = slices.Concat(clip.Frames, resting[:1])
	left := g.webcam.Play(clip).Add(-late)
	g.webcam.Hold(resting...)
	for patience := time.After(10 * time.Second); ; {
		select {
		case e := <-g.events:
			if testserver.Decode[bridge.View](testserver.Reply{TB: g, Body: []byte(e.Data)}).Version > version {
				return e.Arrived.Sub(left)
			}
		case <-patience:
			g.Fatalf("%s was not recorded: %+v", holes, g.View())
		}
	}
}

// BenchmarkWatchedBoard follows two moves, and then a board at rest for a second an iteration.
func BenchmarkWatchedBoard(b *testing.B) {
	unwatched := testserver.StartBinary(b)
	unwatched.Stream(unwatched.Create(samplegames.SixGodsWithBoard).Path + "/events")
	b.Run("stream", func(b *testing.B) {
		g := newFilmedGame(b, 30)
		g.step()
		g.step()
		g.AwaitCamera("rest", testserver.CameraIsIdle)
		measureRest(b, g.Server, unwatched, g.rest()[0], func() { time.Sleep(time.Second) })
	})
	b.Run("page", func(b *testing.B) {
		g := &filmedGame{film: film.New(1, film.Printed, film.Options{Width: 1280, Height: 720, Calm: true})}
		g.film.Set(pegs.NoPegs.With(2, 'g').With(8, 'K'))
		s, resting := testserver.StartBinary(b), g.rest()
		g.Game = s.Create(samplegames.SixGodsWithBoard).Seated().Play("place light grenth", "place dark kormir")
		s.Stream("/camera")
		send := func() {
			for _, frame := range slices.Concat(resting, resting) {
				s.Call(s.Key, "POST", "/camera/frames?subject=board", string(frame)).Is(204)
			}
		}
		s.Eventually("the board", func() bool { send(); return testserver.BoardIsRead(g.View()) })
		measureRest(b, s, unwatched, resting[0], send)
	})
}

// BenchmarkHandToMove times each move from the hand's leaving the picture to its arrival in the game's event stream.
func BenchmarkHandToMove(b *testing.B) {
	for _, rate := range []int{30, 10, 5} {
		b.Run(fmt.Sprint(rate, "-a-second"), func(b *testing.B) {
			g := newFilmedGame(b, rate)
			var times []time.Duration
			for b.Loop() {
				times = append(times, g.step())
			}
			reportTimes(b, "hand-to-move", times)
		})
	}
}
