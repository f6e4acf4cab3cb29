// Package followboard follows a Six Gods board in a video. Frames and their times go in, with what the game expects,
// and the spots that it believes come out. It has no I/O and no clock.
//
// Movement is followed in thumbnails, which cost little. A *look* decodes one frame, and examines only the spots whose
// pixels have changed. A change is believed once several looks agree, and a spot in any doubt keeps its last reading.
package followboard

import (
	"image"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Millis is a time in milliseconds, from any start.
type Millis int64

// Picture is a camera's frame. Either method may be called more than once.
type Picture interface {
	// Thumbnail returns the picture at a small size, and how many of its pixels, each way, make one of those.
	// It returns nil if the frame is spoilt.
	Thumbnail() (small *image.RGBA, scale int)
	// Decode returns nil if the frame is spoilt. It is slow, so it is called for few frames, and perhaps after later ones have come.
	Decode() image.Image
}

// Reading is the board as it is believed to be. A spot is unreadable in it only if it has never been read.
type Reading struct {
	Shades pegs.Shades
	// AfterGap is true if whole moves may have been missed since the last reading.
	AfterGap bool
}

const (
	// These are the times between the thumbnails that are made while nothing moves. A hand that rests on the board may leave at any moment.
	restingInterval, waryInterval Millis = 190, 95
	// These are the times between looks: while a change is being weighed, while something moves, while a doubt is young, and otherwise.
	weighingInterval, movingInterval, doubtingInterval, idleInterval Millis = 95, 300, 380, 2000
	// sparseGap is a longer wait than there is between frames, unless the camera sends only those that differ.
	sparseGap Millis = 300
	// A silence means rest: soon from such a camera, but from any other it is more likely the network.
	sparseSilence, stallSilence Millis = 260, 1200
	// After mostVainLooks, a faint change waits for the idleInterval.
	mostVainLooks = 4
)

type frame struct {
	at      Millis
	picture Picture
	sketch  *sketch
}

// Follower follows one camera. It is for one goroutine at a time.
type Follower struct {
	finder  finder
	board   board
	learner learner

	// now is the time of the latest call, and heard that of the latest frame.
	now, heard Millis
	// latest is the last frame that has a sketch, and skipped is a later one that has none.
	latest  frame
	skipped Picture
	// anchor is the frame that those since have been like. moving is true until one has been.
	anchor frame
	moving bool
	// looked is the time of the last frame that was looked at, and lookedAt is its sketch. stirred is true until a still one has been, since the last movement.
	looked   Millis
	lookedAt *sketch
	stirred  bool
	// vainLooks counts the looks at a faint change since the last movement.
	vainLooks int
	// steady is true of a camera whose frames keep coming while nothing moves, as they have since restingFrom.
	steady      bool
	restingFrom Millis

	// sent is the last reading, and held is one that waits for a spot that cannot be read.
	sent, held pegs.Shades
	gap        bool
	// isAnswered says that a player's word has been taken since the last reading.
	isAnswered bool
}

// Printed follows Pegwarden's printed board.
func Printed(learned Learned) *Follower { return newFollower(&printedEye{}, learned) }

// Own follows a player's own board, whose spots are in the order of the wired board's holes. Its errors are sentences for players.
func Own(board seeboard.Board, learned Learned) (*Follower, error) {
	e, err := newOwnEye(board)
	if err != nil {
		return nil, err
	}
	return newFollower(e, learned), nil
}

func newFollower(e eye, learned Learned) *Follower {
	return &Follower{finder: finder{eye: e}, board: newBoard(e.layout()), learner: newLearner(learned, e.grounds())}
}

// See takes the next frame, and reports whether there is a new reading.
func (f *Follower) See(at Millis, picture Picture, expected pegs.Expected) (Reading, bool) {
	if at-f.heard > sparseGap || f.moving || f.latest.sketch == nil {
		f.steady, f.restingFrom = f.steady && f.moving, at
	}
	f.now, f.heard, f.steady = at, at, f.steady || at-f.restingFrom > stallSilence
	if f.hear(&expected); f.maySkip() {
		f.skipped = picture
	} else if f.take(at, picture) {
		f.consider(expected)
	}
	return f.news(expected.InPlay)
}

func (f *Follower) maySkip() bool {
	interval := restingInterval
	if !f.board.isSettled() {
		interval = waryInterval
	}
	return f.latest.sketch != nil && !f.moving && f.now-f.latest.at < interval
}

// take makes a frame the latest, unless it is spoilt.
func (f *Follower) take(at Millis, picture Picture) bool {
	next := frame{at, picture, sketchOf(picture)}
	if f.skipped = nil; next.sketch == nil {
		return false
	}
	if f.latest.sketch == nil || !next.sketch.isSizeOf(f.latest.sketch) {
		f.finder.forget()
		f.anchor, f.looked = frame{}, at
	}
	f.latest = next
	return true
}

// consider looks at the latest frame if that is due, and at the anchor if it has just proved to be the start of a rest.
func (f *Follower) consider(expected pegs.Expected) {
	now, wasMoving := f.latest, f.moving
	if f.moving = f.anchor.sketch == nil || now.sketch.differs(f.anchor.sketch, f.finder.area(f.board.pitch), plainChange); f.moving {
		if f.anchor, f.stirred, f.vainLooks = now, true, 0; !wasMoving {
			// There is nothing to read in a hand that has only just come.
			f.looked = max(f.looked, now.at-weighingInterval)
		}
	} else if wasMoving && f.anchor.at > f.looked {
		f.look(f.anchor, expected)
	}
	if now.at-f.looked >= f.interval() {
		f.look(now, expected)
	} else if f.hasFaintChange() {
		f.look(now, expected)
		f.vainLooks = min(f.vainLooks+1, mostVainLooks)
	}
}

// hasFaintChange catches a faint counter whose hand came and went between two thumbnails. A noisy camera always has one, so it is heeded ever more seldom.
func (f *Follower) hasFaintChange() bool {
	return !f.moving && f.finder.places != nil && f.lookedAt != nil && f.latest.at-f.looked >= restingInterval<<f.vainLooks &&
		f.latest.sketch.isSizeOf(f.lookedAt) && f.latest.sketch.differs(f.lookedAt, f.finder.area(f.board.pitch), faintChange)
}

func (f *Follower) interval() Millis {
	switch {
	case f.stirred && !f.moving:
		return 1
	case f.finder.places == nil:
		return f.finder.searchInterval()
	case f.board.isWeighing(f.now):
		return weighingInterval
	case f.moving:
		return movingInterval
	case f.board.isDoubting(f.now):
		return doubtingInterval
	default:
		return idleInterval
	}
}

func (f *Follower) look(at frame, expected pegs.Expected) {
	f.looked, f.lookedAt, f.stirred = at.at, at.sketch, f.moving
	photo := at.picture.Decode()
	if photo == nil {
		return
	}
	blindFor := f.blindFor()
	view := f.finder.find(at.at, photo, f.moving, &f.board)
	if view == nil {
		f.board.startAgain()
		return
	}
	f.gap = f.gap || blindFor > gapTime && f.sent != ""
	f.board.weigh(look{at: at.at, view: view, sketch: at.sketch, expected: expected, isStill: !f.moving, stillFor: at.at - f.anchor.at}, f.finder.eye, &f.learner)
	// A slight knock may show only in a spot that is hard to read.
	if f.board.anyDoubt(func(d *doubt) bool { return d.since == at.at && d.strength != sure && d.reason != inTheWay }) {
		f.finder.distrust()
	}
}

// news holds a reading that follows a gap until the board has been read again, so that the gap and what it hid arrive together.
// It also holds one while the players are asked about another spot, because a move that is recorded without the one before it is a wrong move.
func (f *Follower) news(inPlay bool) (Reading, bool) {
	shades, isRead := f.board.believed()
	if !isRead || f.gap && f.board.isWaiting(f.now) || shades == f.sent && !f.isAnswered && (!f.gap || f.finder.places == nil || f.moving) {
		return Reading{}, false
	}
	if inPlay && f.sent != "" && f.board.awaitsAnswer(f.now) {
		f.held, f.gap = shades, f.gap || f.held != "" && f.held != shades
		return Reading{}, false
	}
	reading := Reading{shades, f.gap}
	f.sent, f.held, f.gap, f.isAnswered = shades, "", false, false
	return reading, true
}

func (f *Follower) hear(expected *pegs.Expected) {
	if f.board.hear(expected, &f.learner) {
		f.isAnswered = true
	}
}

// Deadline returns when Silence should be called, if no frame has come by then, or false if it need not be.
func (f *Follower) Deadline() (Millis, bool) {
	wait := sparseSilence
	if f.steady && f.now == f.heard {
		wait = stallSilence
	} else if f.now > f.heard {
		wait = min(max(f.interval(), weighingInterval), doubtingInterval)
	}
	isDue := f.skipped != nil || f.stirred || f.board.isDoubting(f.now) || f.board.unreadable(f.now) != nil || f.finder.places == nil && f.blindFor() <= blindTime
	return f.now + wait, isDue && f.latest.sketch != nil
}

// Silence takes the last frame to show the board as it still is, because no other has come by the Deadline.
func (f *Follower) Silence(at Millis, expected pegs.Expected) (Reading, bool) {
	if f.latest.sketch == nil {
		return Reading{}, false
	}
	f.hear(&expected)
	if f.now, f.steady = at, false; f.skipped != nil && f.take(f.heard, f.skipped) {
		f.consider(expected)
	}
	f.latest.at = at
	f.consider(expected)
	return f.news(expected.InPlay)
}

// Interrupt says that the stream has broken. The next reading follows a gap, and comes even if nothing has changed.
func (f *Follower) Interrupt() {
	f.latest, f.anchor, f.skipped, f.moving, f.steady, f.gap = frame{}, frame{}, nil, false, false, f.sent != ""
	f.finder.forget()
	f.board.startAgain()
}

// NewGame says that a game with no moves has begun. Once the board is empty, the first counter down is the first mover's.
func (f *Follower) NewGame() {
	f.learner.opening = true
	f.learner.review(&f.board)
}

// Learned returns what is known of the counters.
func (f *Follower) Learned() Learned { return f.learner.learned() }

// Status is what a Follower can say of itself.
type Status struct {
	// Shades is that of the last reading, and is empty if there has been none.
	Shades pegs.Shades
	// Unreadable lists the spots that have been in doubt for over a second, unless a hand is plainly on them.
	Unreadable []int
	// Advice tells players why the camera cannot see, or is empty.
	Advice string
	// Moving is true while something moves over the board, or a change is being weighed.
	Moving bool
	// Spots has the middle of each spot, and Radius is a counter's, in the frame's pixels. Spots is nil while the board is not found.
	Spots  []plane.Point
	Radius float64
	// Tray has the corners of the printed page's tray, as paperboard.Tray lists them.
	Tray []plane.Point
}

// Status describes the board as it was at the latest call.
func (f *Follower) Status() Status {
	status := Status{Shades: f.sent, Advice: f.advice(), Moving: f.moving}
	if p := f.finder.places; p != nil {
		status.Unreadable, status.Moving = f.board.unreadable(f.now), f.moving || f.board.isWaiting(f.now)
		status.Spots, status.Radius, status.Tray = p.middles(), p.radius(), p.tray
	}
	return status
}
