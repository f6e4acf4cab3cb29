package firmware_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/physics"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// doctorProcess is a running pegwarden doctor.
type doctorProcess struct {
	*testing.T
	process  *exec.Cmd
	keyboard io.Writer
	lines    chan string
}

func startDoctor(t *testing.T, flags ...string) *doctorProcess {
	t.Helper()
	d := &doctorProcess{T: t, process: exec.Command(program.Path(t), append([]string{"doctor", "--data", t.TempDir()}, flags...)...), lines: make(chan string, 1024)}
	d.keyboard, _ = d.process.StdinPipe()
	output, _ := d.process.StdoutPipe()
	d.process.Stderr = d.process.Stdout
	expect.NoError(t, d.process.Start())
	t.Cleanup(func() { _, _ = d.process.Process.Kill(), d.process.Wait() })
	go func() {
		defer close(d.lines)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			d.lines <- lines.Text()
		}
	}()
	return d
}

// says waits for a line that matches each pattern, in order.
func (d *doctorProcess) says(patterns ...string) *doctorProcess {
	d.Helper()
	for _, pattern := range patterns {
		expect.Receive(d, d.lines, pattern, func(line string) bool {
			d.Log(line)
			return regexp.MustCompile(pattern).MatchString(line)
		})
	}
	return d
}

func (d *doctorProcess) enter() {
	_, err := fmt.Fprintln(d.keyboard)
	expect.NoError(d, err)
}

func (d *doctorProcess) exits(want int) {
	d.Helper()
	for line := range d.lines {
		d.Log(line)
	}
	if status := program.ExitStatus(d.process.Wait()); status != want {
		d.Errorf("the exit status is %d", status)
	}
}

func faultyBoard() *physics.Board {
	board := physics.Corner(0)
	board.Set(pegs.NoPegs.With(0, 'd'))
	*board.Hole(2), *board.Hole(4) = 0, 47_000
	copy(board.Domains[1].Channels[:], slices.Repeat([]float64{physics.Open}, circuit.Channels))
	return board
}

func TestTheDoctorShowsEveryValueAndNamesFaults(t *testing.T) {
	t.Parallel()
	c := emulate(t, "board", "live").showBoard(physics.Corner(0).Scan())
	startDoctor(t, "--serial", c.path).says("serial number "+chipSerial+" answers", "Dwayna: passes", `1 kΩ +113 right \(34\)`, "These readings show no fault").exits(0)
	c.showBoard(faultyBoard().Scan())
	startDoctor(t, "--serial", c.path).says(`Hole 1 +542 light Dwayna \(22\)`, "Kormir: fails its self-test",
		"Kormir: the multiplexer is dead", "Grenth hole 3 is shorted", "Grenth hole 5 reads about 47 kΩ").exits(1)
}

func TestTheDoctorSaysWhyItCanExamineNothing(t *testing.T) {
	t.Parallel()
	startDoctor(t, "--serial", t.TempDir()+"/ttyUSB9").says("ttyUSB9: The port is not there").exits(1)
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	startDoctor(t, "--serial", board.Path).says("Another program is using it").exits(1)
	board.ShowPegs("g")
	g.Until("the move, which the doctor must not have taken", testserver.AtVersion(1))
	startDoctor(t, "--serial", fakedevice.NewBoard(t).Path).says("It sends no measurements").exits(1)
}

// followWalk does what each step of a board's walk asks, once asked is sure that it has been.
func followWalk(c *chip, board *physics.Board, holes int, asked func(text string)) {
	show := func(holes pegs.Holes) {
		board.Set(holes)
		c.showBoard(board.Scan())
	}
	for hole := range holes {
		asked(fmt.Sprintf("in %s hole %d", pegs.DomainOf(hole).Title(), hole%pegs.HolesPerDomain+1))
		show(pegs.NoPegs.With(hole, 'd'))
	}
	for piece := range pegs.Piece(pegs.Kinds) {
		asked("Put a " + piece.Title() + " peg")
		show(pegs.NoPegs.With(1, piece.Letter()))
	}
	for i, button := range []*bool{&board.Yes, &board.No} {
		asked([]string{"Press the board's Yes", "Press the board's No"}[i])
		for _, *button = range []bool{true, false} {
			c.showBoard(board.Scan()).run(80 * milliseconds)
		}
	}
	asked("Take every peg out")
	show(pegs.NoPegs)
}

func TestTheDoctorWalksThroughABreadboardOfOneDomain(t *testing.T) {
	t.Parallel()
	board := physics.Corner(0)
	for domain := range board.Domains[1:] {
		board.Domains[1+domain] = physics.Domain{PullUp: 1}
	}
	c := emulate(t, "board", "live").showBoard(board.Scan())
	d := startDoctor(t, "--walk", "--serial", c.path)
	followWalk(c, board, pegs.HolesPerDomain, func(text string) { d.says(text) })
	d.says("The test is over", "Kormir, Balthazar, Melandru, Lyssa and Dwayna: not tested, because every channel reads as a short").exits(1)
}

func TestTheDoctorCalibratesACauldronThatThenRolls(t *testing.T) {
	t.Parallel()
	c := emulate(t, "cauldron", "live")
	thrower := physics.NewThrower(2, c.playCauldron)
	thrower.Wait(10)
	d := startDoctor(t, "--walk", "--serial", c.path).says("not calibrated, so no roll")
	for step := range 4 {
		d.says(fmt.Sprint(step+1, " of 6"))
		thrower.LayForCalibration(step)
		d.enter()
	}
	d.says("shake the cauldron hard")
	thrower.Careful = true
	thrower.Shake(thrower.Seated(1, 0), thrower.Seated(6, 0))
	thrower.Wait(400)
	d.says("is calibrated for these dice. It read that shake as 1 and 6").exits(0)
	c.command("reset")
	startDoctor(t, "--serial", c.path).says("Black well 1: shows 1", `Sensor 1 +\d+ pip \(\d+\)`, "These readings show no fault").exits(0)
	s := testserver.StartBinary(t, "--serial", c.path)
	thrower.Shake(thrower.Seated(2, 0), thrower.Seated(5, 0))
	thrower.Wait(400)
	awaitRolls(s, []string{"cauldron black[2 5]"})
}

func TestThePhoneNamesABoardsFaultsAndWalksThroughItWithoutMakingAMove(t *testing.T) {
	t.Parallel()
	c := emulate(t, "board", "live").showBoard(physics.Corner(0).Scan())
	g := testserver.StartBinary(t, "--serial", c.path).Create(samplegames.SixGodsWithBoard).Seated()
	g.Until("the board's first reading", testserver.BoardIsRead)
	broken := faultyBoard()
	*broken.Hole(0) = physics.Open
	c.showBoard(broken.Scan())
	p := browser.NewPhone(t, g.URL).Open("/games/" + g.ID + "?key=" + g.Key).Sees("cannot read the pegs in Kormir.").Sees("cannot read Grenth hole 3 and Grenth hole 5. Push")
	p.CheckScreen("play-failed-domain").Open("/hardware").CheckScreen("hardware-failed").Tap("Test its holes").Sees("the multiplexer is dead").Sees("short").CheckScreen("diagnostics-faults")

	board := physics.Corner(0)
	c.showBoard(board.Scan())
	p.Sees("These readings show no fault").Tap("Start the test").Sees("in Grenth hole 1")
	board.Set(pegs.NoPegs.With(7, 'K'))
	c.showBoard(board.Scan())
	p.Sees("shows in Kormir hole 2").CheckScreen("diagnostics-walk")
	followWalk(c, board, pegs.HoleCount, func(text string) { p.Sees(text) })
	p.Sees("All 36 holes, all 12 kinds of peg and both buttons work").CheckScreen("diagnostics-done").Tap("Close").Sees("Start the test")
	g.Until("the board to be back, and empty", func(view bridge.View) bool {
		return testserver.BoardIsRead(view) && view.Devices[0].Holes == string(pegs.NoPegs)
	})
	g.HasMoves()
	board.Set(pegs.NoPegs.With(0, 'g'))
	c.showBoard(board.Scan())
	g.Until("a move after the test", testserver.AtVersion(1))
	g.Call(g.Key, "GET", "/hardware/nothing", "").Is(404, "No device with the serial number")
}

func TestThePhoneCalibratesACauldronAndLogsNoRollMeanwhile(t *testing.T) {
	t.Parallel()
	c, thrower := calibratedCauldron(t, "live")
	c.send("levels 1" + strings.Repeat(" 000000000", circuit.Sensors))
	s := testserver.StartBinary(t, "--serial", c.path)
	p := browser.NewPhone(t, s.URL).Open("/hardware?key=" + s.Key).Sees("not calibrated yet").CheckScreen("hardware-uncalibrated")
	p.Tap("Calibrate it").Sees("Black well 1: not calibrated").Tap("Calibrate the dice")
	for step := range 4 {
		p.Sees(fmt.Sprint("Step ", step+1, " of 6"))
		if thrower.LayForCalibration(step); step == 1 {
			p.CheckScreen("diagnostics-calibrating")
		}
		p.Tap("Done")
	}
	p.Sees("shake the cauldron hard")
	thrower.Shake(thrower.Seated(1, 0), thrower.Seated(6, 0))
	thrower.Wait(400)
	p.Sees("is calibrated for these dice").Tap("Close").Sees("These readings show no fault").CheckScreen("diagnostics-cauldron")
	thrower.Shake(thrower.Seated(3, 0), thrower.Seated(4, 0))
	thrower.Wait(400)
	awaitRolls(s, []string{"cauldron black[3 4]"})
}
