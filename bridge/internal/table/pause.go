package table

import (
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/engine"
)

// pause is the clock of a game that has stopped for a moment, so that any seat may step in. The zero pause is not running.
type pause struct {
	timer *time.Timer
	// version is the public one at which it began, so that a hidden move neither lengthens it nor shows by doing so.
	version int
}

func (p *pause) isAt(version int) bool { return p.timer != nil && p.version == version }

func (p *pause) stop() {
	if p.timer != nil {
		p.timer.Stop()
	}
	*p = pause{}
}

// timePause starts the clock if the game has come to a pause. It needs the lock.
func (w *writer) timePause() {
	log := w.now.Load().log
	version := log.Version(engine.Spectator)
	if w.pause.isAt(version) {
		return
	}
	w.pause.stop()
	if log.Game().EndPause() != "" && !w.tables.closed.Load() {
		w.pause = pause{time.AfterFunc(time.Duration(log.Public().Pause)*time.Second, func() { w.endPause(version) }), version}
	}
}

func (w *writer) endPause(version int) {
	w.tables.Scheduler.Yield()
	w.unlessRetired(func() {
		if !w.pause.isAt(version) {
			return
		}
		w.pause.stop()
		_, err := w.update(func(d *draft) error { return d.play(history.Move(d.log.Game().EndPause(), history.FromClock)) })
		// Nobody else can end a pause, so one that could not be saved is timed again.
		if err != nil {
			w.resume()
		}
	})
}
