package fakecamera

import (
	"slices"
	"sync"

	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

// Clip is the frames of one act, of which the last shows the scene at rest again.
type Clip struct {
	Frames [][]byte
	Faces  []int
}

// NewClip adds an act to a film. Clips are drawn first, so that a busy machine can still send them on time.
func NewClip(film *dicerenders.Film, width int, act func()) Clip {
	return clipOf(film, act, func(shot dicerenders.Shot) []byte { return shot.JPEG(width) })
}

func clipOf(film *dicerenders.Film, act func(), draw func(dicerenders.Shot) []byte) (c Clip) {
	from, acts := len(film.Shots), len(film.Acts)
	act()
	for rest := len(film.Shots); len(film.Shots) == rest; {
		film.Wait(0.01)
	}
	for _, shot := range film.Shots[from:] {
		c.Frames = append(c.Frames, draw(shot))
	}
	if len(film.Acts) > acts {
		c.Faces = film.Acts[acts].Faces
	}
	return c
}

// The usual clips have so many frames a second, and are so many pixels wide.
const (
	ClipRate  = 12
	ClipWidth = 800
)

// UsualClips is what most tests show: two dice that lie there, a hand over them, and two throws of the same faces.
var UsualClips = sync.OnceValue(func() (clips struct{ Lying, Hand, Throw, Same Clip }) {
	film := dicerenders.NewFilm(7, ClipRate)
	clips.Lying = NewClip(film, ClipWidth, func() { film.Lay(2, true) })
	clips.Hand = NewClip(film, ClipWidth, func() { film.PassHand(0.1) })
	clips.Throw = NewClip(film, ClipWidth, func() { film.Rethrow(2, true) })
	clips.Same = NewClip(film, ClipWidth, film.ThrowTheSame)
	return clips
})

// LoopedClip is a throw into an empty bowl, which is emptied again.
var LoopedClip = sync.OnceValue(func() Clip {
	film := dicerenders.NewFilm(7, ClipRate)
	held := func(c Clip, seconds int) [][]byte {
		return append(c.Frames, slices.Repeat(c.Frames[len(c.Frames)-1:], seconds*ClipRate)...)
	}
	empty, throw := NewClip(film, ClipWidth, func() {}), NewClip(film, ClipWidth, func() { film.Throw(2, true) })
	return Clip{Frames: slices.Concat(held(empty, 2), held(throw, 4), NewClip(film, ClipWidth, func() { film.PickUp(2) }).Frames), Faces: throw.Faces}
})
