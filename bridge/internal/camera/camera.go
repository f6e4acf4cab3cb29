// Package camera runs a camera that watches a bowl or a board. It takes frames from any source, has packages throws and
// followboard judge them, and hands each throw and reading on until it has been saved. No source ever waits for any of that.
package camera

import (
	"context"
	"image"
	"log/slog"
	"reflect"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Status is how a camera is doing, and what it sees.
type Status struct {
	Connected bool
	// Advice says why it is not connected, or what keeps it from working, and what to do.
	Advice string
	Moving bool
	// Width and Height are its frames', to within 8 pixels.
	Width, Height int
	// Dice is what lay there at the last rest.
	Dice []seedice.Die
	// Last is the latest throw, if there has been one.
	Last *Throw
	// Board is the zero value for a camera over a bowl. For one over a board, the fields above are about its tray.
	Board BoardStatus
}

// Throw is dice that were thrown.
type Throw struct {
	Dice []seedice.Die
	// Doubt is a sentence for players. It is empty if the camera is sure.
	Doubt string
}

// Config is what a camera works with. Its functions are called one at a time, and may be slow.
type Config struct {
	// Read finds the dice in a picture. It alone may be called while another is running.
	Read func(image.Image) seedice.Reading
	// Changed is called after the Status has changed.
	Changed func()
	// Taker is called once for each throw. What it returns is called until that succeeds, so that a throw
	// which waits for the disk still goes to the game that it was thrown for.
	Taker func() func(frame image.Image, throw Throw) error
	// Board is nil for a camera over a bowl.
	Board Board
	Log   *slog.Logger
	// Silence, if it is not 0, is how long the source may send nothing before it is lost, and Silent is the advice then.
	Silence time.Duration
	Silent  string
	// OneThread is true where frames come by the thread that reads them, as in a browser, and so cannot come during a reading.
	// The time that a reading takes is then not counted as the source's silence, and only the newest frame ever waits.
	OneThread bool
}

var whereDetailsAre = prose.OnComputer(" The details are in the terminal where Pegwarden runs.", "")

// maxWaiting is how many frames may wait. Beyond that the oldest are dropped, so that a slow computer never falls behind.
const maxWaiting = 8

// Camera is safe for concurrent use.
type Camera struct {
	config  Config
	clock   clock
	arrived chan struct{}
	changed chan struct{}
	// readerFailing is true from a panic until the next rest has been read. Only the watching goroutine uses it.
	readerFailing bool
	// readings has a lock of its own. It is nil for a camera over a bowl.
	readings *readings

	lock    sync.Mutex
	waiting []*frame
	// interrupted is true if frames may have been missed before those that are waiting, and lost says why none is coming.
	interrupted bool
	lost        string
	latest      []byte
	status      Status
	// unsaved is the throws that have not been taken yet, oldest first, and saveErr is why the first has not.
	unsaved []*unsaved
	saveErr error
	// dropped is true if a panic cost the latest throw that was dealt with.
	dropped bool
}

// New returns a camera that has had no frame yet. It does nothing until it is Run.
func New(config Config) *Camera {
	c := &Camera{
		config: config, clock: clock{zero: time.Now()}, arrived: make(chan struct{}, 1), changed: make(chan struct{}, 1),
		status: Status{Advice: "Pegwarden is waiting for its first picture."},
	}
	if config.Board != nil {
		c.readings = newReadings(config.Board, config.Log, func() { signal(c.changed) })
	}
	return c
}

// Run works until ctx ends.
func (c *Camera) Run(ctx context.Context) {
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		for ctx.Err() == nil {
			c.watch(ctx)
		}
	}()
	c.report(watched)
}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// Frame takes the next picture, a JPEG or a PNG, and keeps it.
func (c *Camera) Frame(file []byte) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if len(c.waiting) == maxWaiting || c.config.OneThread && len(c.waiting) > 0 {
		c.waiting = c.waiting[1:]
	}
	c.waiting, c.lost = append(c.waiting, &frame{at: c.clock.now(), sent: file, read: c.config.Read}), ""
	signal(c.arrived)
}

// Restart says that the next frame does not follow on from the last. Dice that are lying there then are no throw,
// and a board's next reading comes after a gap.
func (c *Camera) Restart() { c.Lost("") }

// Lost is Restart for a source that has stopped, with a sentence on why.
func (c *Camera) Lost(advice string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.waiting, c.interrupted, c.lost = nil, true, advice
	signal(c.arrived)
}

// Status returns how the camera is doing.
func (c *Camera) Status() Status {
	c.lock.Lock()
	defer c.lock.Unlock()
	status := c.status
	if c.saveErr != nil {
		status.Advice = "A throw has not been saved yet, and Pegwarden keeps trying. " + c.saveErr.Error()
	} else if c.dropped && status.Advice == "" {
		status.Advice = "Pegwarden failed while logging the last throw. If that throw is missing, enter it by hand." + whereDetailsAre
	}
	return status
}

// Picture returns a recent frame, which is kept only in memory, or nil while the camera is not connected.
func (c *Camera) Picture() []byte {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.latest
}

// show changes the status and the picture.
func (c *Camera) show(latest []byte, edit func(*Status)) {
	c.lock.Lock()
	defer c.lock.Unlock()
	before := c.status
	edit(&c.status)
	if c.latest = latest; !reflect.DeepEqual(before, c.status) {
		signal(c.changed)
	}
}
