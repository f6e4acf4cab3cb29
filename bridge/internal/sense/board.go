package sense

import (
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/circuit"
)

const (
	warmUpScans   = 40
	buttonScans   = 3
	pressPatience = 2 * perSecond
)

type button struct {
	armed bool
	held  scans
}

func (b *button) isPressed(down bool) bool {
	if b.held = b.held.while(down == b.armed); b.held < buttonScans {
		return false
	}
	*b = button{armed: !down}
	return down
}

// Board says what a board's firmware would.
type Board struct {
	link
	holes   holes
	buttons [2]button
	// press waits for pegs that moved before it.
	press         *wire.Press
	pressAge, age scans
}

// NewBoard returns a board that has just started.
func NewBoard(boot uint32) *Board {
	return &Board{link: link{boot: boot, eventLifetime: pressPatience}, holes: newHoles()}
}

func (b *Board) raisePress() {
	if press := b.press; press != nil {
		b.raise(func(event wire.Event) wire.Message { return wire.Press{Event: event, Yes: press.Yes} })
		b.press = nil
	}
}

func (b *Board) scanButtons(scan *circuit.BoardScan) {
	b.pressAge = b.pressAge.older()
	for i, down := range [2]bool{scan.Yes, scan.No} {
		if b.buttons[i].isPressed(down) {
			b.raisePress()
			b.press, b.pressAge = &wire.Press{Yes: i == 0}, buttonScans
		}
	}
	if b.press != nil && b.holes.oldestChange() < b.pressAge {
		b.raisePress()
	}
}

// Scan takes the next scan, and returns what there is to say.
func (b *Board) Scan(scan *circuit.BoardScan) []wire.Message {
	changed := b.holes.scan(&scan.Counts)
	if b.age = b.age.older(); b.age < warmUpScans {
		return nil
	}
	b.scanButtons(scan)
	return b.due(changed,
		func() []wire.Message { return []wire.Message{wire.Pegs{Holes: b.holes.shown()}, b.holes.health()} },
		func(domain int) wire.Message { return wire.RawDomain{Domain: domain, Counts: scan.Counts[domain]} })
}
