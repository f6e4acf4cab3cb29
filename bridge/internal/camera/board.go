package camera

import (
	"image"
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/followboard"
	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard"
	"github.com/pegwarden/pegwarden/bridge/internal/throws"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Board is what a camera over a board needs. Own and Game are called for each frame, and must not wait.
type Board interface {
	// Own returns the players' own board, with an ID that changes when it does, or false if they use the printed one.
	Own() (board seeboard.Board, id string, isKept bool)
	// Game returns the zero Game unless the camera serves one as its board.
	Game() Game
	// WithReader runs work while the camera cannot change games. It gives work nil unless the camera serves one as its board.
	WithReader(work func(Reader))
	// Recall returns the text that was last given to Keep, or "".
	Recall() (string, error)
	Keep(text string) error
}

// Game is what helps a camera to read a game's board.
type Game struct {
	ID       string
	Unplayed bool
	Expected pegs.Expected
}

// Reader is the game that a board's readings go to.
type Reader interface {
	// ReadShades reports whether a reading is dealt with.
	ReadShades(shades pegs.Shades, afterGap bool) bool
	// ForgetBoard has the next reading taken for a first one.
	ForgetBoard() error
}

// BoardStatus is what a camera sees of a board.
type BoardStatus struct {
	// Shades is empty until the board has been read, and Unreadable lists the spots that have long been in doubt.
	Shades     pegs.Shades
	Unreadable []int
	// Advice says why it cannot see, and what to do.
	Advice string
	Moving bool
	// Spots is nil while the board cannot be found, and Tray is nil unless all of one is in the picture.
	Spots, Tray []image.Point
	// Radius is a counter's, in pixels.
	Radius int
	// Own is true if it is the players' own board.
	Own bool
}

// boardWatch is the subject of a camera over a board.
type boardWatch struct {
	board    Board
	readings *readings
	tray     *trayWatch
	// follower is nil before the first frame, and while fault says why the players' own board cannot be followed.
	follower *followboard.Follower
	fault    error
	// ownID is that of the follower's board, or "" for the printed one. game is the ID of the last that it was told of.
	ownID, game string
}

func newBoardWatch(c *Camera) *boardWatch {
	// After a panic, what was believed may be wrong.
	c.readings.interrupt()
	return &boardWatch{board: c.config.Board, readings: c.readings, tray: newTrayWatch(c)}
}

// boardFrame is a followboard.Picture. The pixels are kept apart from the frame, of which a tray holds many.
type boardFrame struct {
	*frame
	whole image.Image
}

func (f *boardFrame) Decode() image.Image {
	if small, _ := f.Thumbnail(); small != nil && f.whole == nil {
		f.whole, _ = f.decode()
	}
	return f.whole
}

func (b *boardWatch) see(next *frame) {
	if b.chooseFollower(); b.follower == nil {
		next.Thumbnail() // so that the picture is still shown
		return
	}
	b.pass(b.follower.See(followboard.Millis(next.at), &boardFrame{frame: next}, b.expected()))
	b.tray.see(next, b.follower.Status().Tray)
}

// chooseFollower begins again whenever the players set up their own board, or go back to the printed one.
func (b *boardWatch) chooseFollower() {
	own, id, isOwn := b.board.Own()
	if !isOwn {
		id = ""
	}
	if id == b.ownID && (b.follower != nil || b.fault != nil) {
		return
	}
	b.ownID, b.game, b.fault = id, "", nil
	b.tray.forget()
	if learned := b.readings.begin(id); isOwn {
		b.follower, b.fault = followboard.Own(own, learned)
	} else {
		b.follower = followboard.Printed(learned)
	}
}

func (b *boardWatch) expected() pegs.Expected {
	game := b.board.Game()
	if game.ID != b.game && game.Unplayed {
		b.follower.NewGame()
	}
	b.game = game.ID
	return game.Expected
}

func (b *boardWatch) pass(reading followboard.Reading, isNews bool) {
	if isNews {
		b.readings.add(reading, b.follower.Learned())
	}
}

func (b *boardWatch) followerDeadline() (throws.Millis, bool) {
	if b.follower == nil {
		return 0, false
	}
	due, isDue := b.follower.Deadline()
	return throws.Millis(due), isDue
}

func (b *boardWatch) deadline() (throws.Millis, bool) {
	due, isDue := b.followerDeadline()
	if trayDue, isTrayDue := b.tray.deadline(); isTrayDue && (!isDue || trayDue < due) {
		return trayDue, true
	}
	return due, isDue
}

func (b *boardWatch) silence(now throws.Millis) {
	if due, isDue := b.followerDeadline(); isDue && due <= now {
		b.pass(b.follower.Silence(followboard.Millis(now), b.expected()))
	}
	if b.follower != nil {
		b.tray.silence(now, b.follower.Status().Tray)
	}
}

func (b *boardWatch) interrupt() {
	if b.follower != nil {
		b.follower.Interrupt()
	}
	b.readings.interrupt()
	b.tray.forget()
}

const (
	noTray         = "The camera is watching your own board, which has no tray, so it cannot read dice. Tap the dice in on a phone."
	trayOutOfSight = "The camera cannot read dice, because the printed board's tray is partly outside its picture, or too far away. Aim it so that the whole page just fits."
)

func (b *boardWatch) describe(status *Status) bool {
	if status.Board.Own = b.ownID != ""; b.follower == nil {
		status.Advice, status.Board.Advice = noTray, "Your own board cannot be followed. Set it up again from the "+prose.OnComputer("Hardware", "Camera")+" page. "+b.fault.Error()
		return true
	}
	seen := b.follower.Status()
	board := &status.Board
	board.Shades, board.Unreadable, board.Advice, board.Moving = seen.Shades, seen.Unreadable, seen.Advice, seen.Moving
	board.Spots, board.Radius = pixels(seen.Spots), int(math.Round(seen.Radius))
	switch {
	case board.Own:
		status.Advice = noTray
	case seen.Tray == nil:
		status.Advice, status.Moving = seen.Advice, seen.Moving
	case !b.tray.describe(status):
		status.Advice = trayOutOfSight
	default:
		board.Tray = pixels(seen.Tray)
	}
	return seen.Shades != ""
}

func pixels(points []plane.Point) (rounded []image.Point) {
	for _, p := range points {
		rounded = append(rounded, image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))))
	}
	return rounded
}
