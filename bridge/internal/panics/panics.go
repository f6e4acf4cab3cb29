// Package panics keeps a fault in one game's code from ending every other game.
package panics

import (
	"log/slog"
	"runtime/debug"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// ErrCaught is the error for a panic. It tells nothing of the cause, which could hold a game's secrets.
var ErrCaught error = caught{}

type caught struct{}

func (caught) Error() string {
	return "Pegwarden has a fault here, and could not do that." + prose.OnComputer(" The log on the table's computer has the details.", "")
}

// Catch runs work. If that panics, it logs the message with the cause and the stack, and returns ErrCaught.
func Catch(log *slog.Logger, message string, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Error(message, "cause", cause, "stack", string(debug.Stack()))
			err = ErrCaught
		}
	}()
	return work()
}
