package firmware_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/suite"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

const chipSerial = "E5A1C0DE"

func firmwareFile(name string) string { return filepath.Join(suite.TempDir(), "firmware", name) }

var buildFirmware = sync.OnceValues(func() (string, error) {
	return toolbox.Make(firmwareFile(""), "SERIAL="+chipSerial, "images", firmwareFile("emulator"))
})

func needFirmware(t testing.TB) {
	t.Helper()
	toolbox.Need(t, "make gcc gcc-avr avr-libc libsimavr-dev libelf-dev", "make", "cc", "avr-gcc", "/usr/include/simavr")
	_, err := buildFirmware()
	expect.NoError(t, err)
}

// emulatorEvent is a line from the emulator. firmware/test/emulator.c lists them.
type emulatorEvent struct {
	what string
	at   time.Duration
	text string
}

// chip is a firmware image in the emulator.
type chip struct {
	testing.TB
	// path is its serial port, unless it is scripted.
	path     string
	commands io.Writer
	marks    chan emulatorEvent
	// now is the emulated time at the last sync, and ram the bytes used by then.
	now time.Duration
	ram int

	lock   sync.Mutex
	events []emulatorEvent
	// levels is the last "volts" command for each input, as most scans change few.
	levels map[string]string
}

func emulate(t testing.TB, kind, mode string) *chip {
	t.Helper()
	return emulateImage(t, kind, mode, firmwareFile(kind+".hex"))
}

func emulateImage(t testing.TB, kind, mode, image string) *chip {
	t.Helper()
	needFirmware(t)
	emulator := exec.Command(firmwareFile("emulator"), kind, mode, image)
	commands, _ := emulator.StdinPipe()
	output, _ := emulator.StdoutPipe()
	expect.NoError(t, emulator.Start())
	c := &chip{TB: t, commands: commands, marks: make(chan emulatorEvent, 1), levels: map[string]string{}}
	go c.listen(output)
	t.Cleanup(func() {
		_, _ = emulator.Process.Kill(), emulator.Wait()
		c.take("")
	})
	if mode != "scripted" {
		c.path = expect.Receive(t, c.marks, "the emulator's terminal", func(emulatorEvent) bool { return true }).text
	}
	return c
}

func (c *chip) listen(output io.Reader) {
	defer close(c.marks)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		fields := append(strings.SplitN(lines.Text(), " ", 3), "", "")
		microseconds, _ := strconv.Atoi(fields[1])
		next := emulatorEvent{fields[0], time.Duration(microseconds) * time.Microsecond, fields[2]}
		if next.what == "mark" || next.what == "terminal" {
			c.marks <- next
			continue
		}
		c.lock.Lock()
		c.events = append(c.events, next)
		c.lock.Unlock()
	}
}

func (c *chip) command(format string, values ...any) {
	c.Helper()
	_, err := fmt.Fprintf(c.commands, format+"\n", values...)
	expect.NoError(c, err)
}

// run lets emulated time pass, and returns when it has.
func (c *chip) run(duration time.Duration) *chip {
	c.Helper()
	c.command("wait %d\nmark", duration.Microseconds())
	mark := expect.Receive(c, c.marks, "the emulator", func(emulatorEvent) bool { return true })
	c.now = mark.at
	c.ram, _ = strconv.Atoi(mark.text)
	return c
}

// take returns what has happened since it was last called, of one kind. A fault fails the test.
func (c *chip) take(what string) (taken []emulatorEvent) {
	c.Helper()
	c.lock.Lock()
	defer c.lock.Unlock()
	faults := map[string]bool{}
	for _, next := range c.events {
		if next.what == what {
			taken = append(taken, next)
		} else if next.what == "fault" && !faults[next.text] {
			faults[next.text] = true
			c.Errorf("at %v, %s", next.at, next.text)
		}
	}
	c.events = nil
	return taken
}

// said returns the payloads that begin with a prefix, since the last take. Every line must be sound.
func (c *chip) said(prefix string) (lines []emulatorEvent) {
	c.Helper()
	for _, line := range c.take("line") {
		payload, _, _ := strings.Cut(line.text, "*")
		if line.text != "" && fakedevice.Frame(payload) != line.text+"\n" {
			c.Errorf("at %v, the firmware sent %q", line.at, line.text)
		}
		if line.text = payload; payload != "" && strings.HasPrefix(payload, prefix) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (c *chip) lastSaid(prefix string) string {
	c.Helper()
	lines := c.said(prefix)
	if lines == nil {
		c.Fatalf("the firmware said nothing that begins %q", prefix)
	}
	return lines[len(lines)-1].text
}

func (c *chip) send(payload string) *chip {
	c.Helper()
	c.command("send %s", strings.TrimSuffix(fakedevice.Frame(payload), "\n"))
	return c
}

// setInput returns an input the voltages, on a 5 V supply, that a converter would read as these counts.
func (c *chip) setInput(pin string, lit int, counts [circuit.Channels]uint16) {
	input, millivolts := fmt.Sprint("volts ", pin[1:], " ", lit), ""
	for _, count := range counts {
		millivolts += fmt.Sprint(" ", (int(count)*5000+circuit.Steps-2)/(circuit.Steps-1))
	}
	if c.levels[input] != millivolts {
		c.levels[input] = millivolts
		c.command("%s%s", input, millivolts)
	}
}

func (c *chip) setSwitch(pin string, closed bool) {
	c.command("switch %s %d", pin[1:], map[bool]int{true: 1}[closed])
}

func (c *chip) showBoard(scan *circuit.BoardScan) *chip {
	pins := circuit.Design.Nano.Board
	for domain, pin := range pins.Domains {
		c.setInput(pin, 0, scan.Counts[domain])
	}
	c.setSwitch(pins.Yes, scan.Yes)
	c.setSwitch(pins.No, scan.No)
	return c
}

func (c *chip) showCauldron(scan *circuit.CauldronScan) *chip {
	pins := circuit.Design.Nano.Cauldron
	for well := range scan.Wells {
		for lit, counts := range [...][circuit.Sensors]uint16{scan.Wells[well].Dark, scan.Wells[well].Lit} {
			var rim, centre [circuit.Channels]uint16
			for channel, sensor := range circuit.Design.Cauldron.ChannelSensors {
				rim[channel], centre[channel] = counts[sensor-1], counts[circuit.Centre]
			}
			c.setInput(pins.Rims[well], lit, rim)
			c.setInput(pins.Centres[well], lit, centre)
		}
	}
	return c
}

const (
	scanTime = 10 * time.Millisecond
	// joltTime is how long the vibration switch closes for: far less than a scan.
	joltTime = 500 * time.Microsecond
)

// playBoard and playCauldron hold one of a model's scans on the circuit for a scan's time.
func (c *chip) playBoard(scan *circuit.BoardScan) { c.showBoard(scan).run(scanTime) }

func (c *chip) playCauldron(scan *circuit.CauldronScan) {
	c.showCauldron(scan).setSwitch(circuit.Design.Nano.Cauldron.Vibration, scan.Jolt)
	c.command("wait %d", joltTime.Microseconds())
	c.setSwitch(circuit.Design.Nano.Cauldron.Vibration, false)
	c.run(scanTime - joltTime)
}
