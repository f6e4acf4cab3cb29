package link

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.bug.st/serial"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// processList is a folder that lists the running programs, as Linux does in systemProcesses.
type processList string

const systemProcesses processList = "/proc"

// Claimed is the advice for a device that another program has claimed.
const Claimed = "Another program is using it, such as a second Pegwarden or a serial monitor. Close that, or use its Hardware page."

const (
	forbidden = "The account that runs Pegwarden may not open the port. On Linux, run sudo usermod -aG dialout $USER, and then log in again."
	brltty    = "A program for braille displays, brltty, is running, and it takes over the CH340 USB chip that many Nanos have. " +
		"If nobody here uses a braille display, remove it with: sudo apt remove brltty"
	modemManager = "A program called ModemManager is running, which holds each new port for about ten seconds. Wait, or copy pi/70-pegwarden.rules to /etc/udev/rules.d."
)

// Obstacles names the running programs that get in the way of serial ports, with their cures.
func Obstacles() []string { return systemProcesses.obstacles() }

func (p processList) obstacles() (obstacles []string) {
	if p.has("brltty") {
		obstacles = append(obstacles, brltty)
	}
	if p.has("ModemManager") {
		obstacles = append(obstacles, modemManager)
	}
	return obstacles
}

// Foresee says why a port would not open, if that can be told without opening it.
func Foresee(path string) string {
	if !mayOpen(path) {
		return forbidden
	}
	return ""
}

// codedError is a *serial.PortError.
type codedError interface {
	error
	Code() serial.PortErrorCode
}

// advise says what to do about a port that will not open. hasOpened is true if it did before.
func advise(path string, err error, hasOpened bool, processes processList) string {
	code := serial.FunctionNotImplemented
	if portError, ok := errors.AsType[codedError](err); ok {
		code = portError.Code()
	}
	missing := code == serial.PortNotFound || errors.Is(err, fs.ErrNotExist)
	switch {
	case missing && hasOpened && processes.has("brltty"):
		return wire.CableOut + " If the cable is in already, this may be why. " + brltty
	case missing && hasOpened:
		return wire.CableOut
	case missing && processes.has("brltty"):
		return "The port is not there. " + brltty
	case missing:
		return "The port is not there. Plug the device in. If it comes back under another name, start Pegwarden with --serial auto."
	case code == serial.PermissionDenied:
		return forbidden
	case code == serial.PortBusy && processes.has("ModemManager"):
		return "The port is busy, probably with ModemManager, which lets go after about ten seconds."
	case code == serial.PortBusy:
		return "Another program has the port open, such as a serial monitor. Close that program."
	case code == serial.InvalidSerialPort:
		return path + " is not a serial port."
	default:
		return fmt.Sprintf("The port will not open: %v.", err)
	}
}

func (p processList) has(program string) bool {
	paths, _ := filepath.Glob(filepath.Join(string(p), "[0-9]*", "comm"))
	for _, path := range paths {
		if name, err := os.ReadFile(path); err == nil && strings.TrimSpace(string(name)) == program {
			return true
		}
	}
	return false
}
