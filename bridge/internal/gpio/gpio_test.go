package gpio_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/spi/spireg"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/bridge/internal/gpio"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
	"github.com/pegwarden/pegwarden/internal/testkit/physics"
)

// These tests run a whole bridge on synctest's clock. It begins in the year 2000 every time, as that of a Pi with no network may.

func onPi(t *testing.T, test func(*pi)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(newPi(t)) })
}

func (p *pi) open(dir string) *bridge.Bridge {
	p.Helper()
	b, err := bridge.Open(bridge.Config{Dir: dir, GPIO: true, Pins: p.roles})
	p.check(err)
	p.Cleanup(func() { _ = b.Close() })
	// Out of step with the scans, so that the circuit never changes in the middle of one.
	time.Sleep(time.Second + 5*time.Millisecond)
	return b
}

// table is a game on the Pi's board, whose pegs are worked with all the model's noise.
type table struct {
	*pi
	game    *bridge.Table
	tokens  map[string]string
	plugger *physics.Plugger
	holes   pegs.Holes
}

func (p *pi) start(b *bridge.Bridge) *table {
	game, err := b.Start(bridge.Setup{Game: "sixgods", Hardware: true})
	p.check(err)
	t := &table{pi: p, game: game, tokens: map[string]string{}, plugger: physics.NewPlugger(1, p.playBoard), holes: pegs.NoPegs}
	for _, seat := range []string{"light", "dark"} {
		t.tokens[seat], err = game.Sit(seat, bridge.Sitting{})
		p.check(err)
	}
	return t
}

func (t *table) Show(holes pegs.Holes, _ bool) {
	t.plugger.Work(t.holes, holes)
	t.holes = holes
	t.plugger.Wait(400)
}

func (t *table) Press(yes bool) { t.plugger.Press(yes) }

func (t *table) did(_ bridge.View, err error) { t.check(err) }

func (t *table) Tap(move string) {
	t.did(t.game.Move(t.tokens[*t.game.View("").ToMove], move, bridge.AnyVersion))
}
func (t *table) TapUndo()         { t.did(t.game.Undo(t.tokens["dark"], bridge.AnyVersion)) }
func (t *table) Chores() []string { return t.game.View("").Chores }

func (t *table) Question() (answers []clumsy.Answer) {
	if question := t.game.View("").Question; question != nil {
		for _, answer := range question.Answers {
			answers = append(answers, clumsy.Answer(answer))
		}
	}
	return answers
}

func (t *table) Answer(index int) {
	t.did(t.game.Answer(t.tokens["light"], t.game.View("").Question.ID, index))
}

func (t *table) Recorded() *engine.Game {
	record, err := t.game.Record()
	t.check(err)
	game, err := engine.ReadRecord([]byte(record))
	t.check(err)
	return game
}

func (p *pi) lit(colour ...byte) (count int) {
	p.change(func() { count = bytes.Count(p.lights, append([]byte{0xE3}, colour...)) })
	return count
}

func TestAWholeGameIsPlayedOnThePinsAndEndsInLights(t *testing.T) {
	if testing.Short() {
		t.Skip("this test simulates the pins for a whole game")
	}
	onPi(t, func(p *pi) {
		b := p.open(p.TempDir())
		table := p.start(b)
		report, err := clumsy.Play(table, 0, clumsy.Tidy)
		p.check(err)
		p.Logf("%d moves", report.Moves)
		won := 0
		for range circuit.Beats {
			table.plugger.Wait(100)
			won = max(won, p.lit(0x00, 0xB0, 0xFF))
		}
		if p.check(b.Close()); table.game.View("").Winner == nil || won < 3 || p.lit(0, 0, 0) != pegs.HoleCount {
			p.Errorf("the game has no winner, %d lights showed it, or they stay on at the end", won)
		}
	})
}

func (p *pi) examine(b *bridge.Bridge, serial string) (latest func() bridge.Examination) {
	examinations, err := b.Examine(p.Context(), serial)
	p.check(err)
	var e bridge.Examination
	return func() bridge.Examination {
		for done := time.After(time.Second); ; {
			select {
			case e = <-examinations:
			case <-done:
				return e
			}
		}
	}
}

func TestEveryCountReachesTheLogicAsItIsOnThePins(t *testing.T) {
	onPi(t, func(p *pi) {
		board := physics.Corner(1)
		board.Set(pegs.Holes(strings.Repeat("gkbmldGKBMLD.", 3)[:pegs.HoleCount]))
		cauldron := physics.NewCauldron(1)
		for well := range cauldron.Wells {
			cauldron.Wells[well].Lay(physics.Pose{Top: well + 2})
		}
		p.board, p.cauldron = *board.Scan(), *cauldron.Scan()
		b := p.open(p.TempDir())
		for serial, want := range map[string]func(group, point int) int{
			"GPIO-board":    func(domain, channel int) int { return int(p.board.Counts[domain][channel]) },
			"GPIO-cauldron": func(well, sensor int) int { return p.cauldron.Wells[well].Signal(sensor) },
		} {
			groups := p.examine(b, serial)().Groups
			if groups == nil {
				p.Fatalf("%s gave no readings", serial)
			}
			for g, group := range groups {
				for i, point := range group.Points {
					if point.Raw != want(g, i) {
						p.Errorf("%s has %+v, want %d", group.Name, point, want(g, i))
					}
				}
			}
		}
	})
}

func TestACauldronKeepsItsCalibrationAndLosesNoRollToARestartAtTheSameTimeOfDay(t *testing.T) {
	dir := t.TempDir()
	var want []string
	for run := range 2 {
		onPi(t, func(p *pi) {
			thrower := physics.NewThrower(1, p.playCauldron)
			for well := range circuit.Wells {
				thrower.Lay(well, thrower.Seated(3, 0))
			}
			p.cauldron, thrower.Careful = *thrower.Scan(), true
			b := p.open(dir)
			if uncalibrated := strings.Contains(b.Hardware().Devices[1].Advice, "not calibrated"); uncalibrated != (run == 0) {
				p.Fatalf("in run %d it is %+v", run, b.Hardware().Devices)
			} else if uncalibrated {
				p.check(b.StartWalk("GPIO-cauldron"))
				for step := range 4 {
					thrower.LayForCalibration(step)
					p.check(b.ContinueWalk("GPIO-cauldron", step+1))
					thrower.Wait(1500)
				}
				thrower.Shake(thrower.Seated(5, 0), thrower.Seated(5, 1))
				thrower.Wait(1000)
			}
			thrower.Shake(thrower.Seated(run+1, 0), thrower.Seated(6, 1))
			thrower.Wait(1000)
			thrower.ThrowWhite(thrower.Seated(4, 0))
			thrower.Wait(1000)
			want = append(want, fmt.Sprint("black", []int{run + 1, 6}), "white[4]")
			rolls, err := b.Rolls(0, 10)
			p.check(err)
			if !slices.EqualFunc(rolls, want, func(roll bridge.Roll, want string) bool { return fmt.Sprint(roll.Colour, roll.Faces) == want }) {
				p.Errorf("the log has %v, want %q", rolls, want)
			}
		})
	}
}

func TestAPulledRibbonIsNamedAndTheMoveMadeMeanwhileIsFound(t *testing.T) {
	onPi(t, func(p *pi) {
		table := p.start(p.open(p.TempDir()))
		table.Show(pegs.NoPegs.With(0, 'g'), false)
		p.change(func() { p.unplugged = true })
		table.Show(table.holes.With(6, 'K'), true)
		if view := table.game.View(""); view.Version != 1 || !strings.Contains(view.Devices[0].Advice, "No MCP3008 answers") {
			p.Errorf("with the ribbon out it is at version %d, with %+v", view.Version, view.Devices)
		}
		p.change(func() { p.unplugged = false })
		if table.plugger.Wait(2000); table.game.View("").Version != 2 {
			p.Errorf("with the ribbon back the record is %s", table.Recorded().Record())
		}
	})
}

func TestPegsMovedInAWalkAreNeverMovesEvenAcrossARestart(t *testing.T) {
	onPi(t, func(p *pi) {
		dir := p.TempDir()
		b := p.open(dir)
		table := p.start(b)
		table.Show(pegs.NoPegs.With(0, 'g'), false)
		for _, end := range []func(){
			func() { p.check(b.StopWalk("GPIO-board")) },
			func() {
				p.check(b.Close())
				b = p.open(dir)
				table.game, _ = b.Table(table.game.ID())
			},
		} {
			p.check(b.StartWalk("GPIO-board"))
			p.change(func() { p.unplugged = true })
			table.plugger.Wait(100)
			p.change(func() { p.unplugged = false })
			table.plugger.Wait(2000)
			table.Show(table.holes.With(6, 'K'), false)
			if view := table.game.View(""); !strings.Contains(view.Devices[0].Advice, "being tested") {
				p.Errorf("in the walk the game has %+v", view.Devices)
			}
			end()
			if table.plugger.Wait(500); table.game.View("").Version != 1 || !slices.Equal(table.Chores(), []string{"remove dark kormir"}) {
				p.Errorf("the chores are %q, and the record %s", table.Chores(), table.Recorded().Record())
			}
			table.Show(table.holes.With(6, '.'), false)
		}
	})
}

func TestPinsCanBeChangedAndWrongOnesAreRefused(t *testing.T) {
	onPi(t, func(p *pi) {
		for want, changes := range map[string]map[string]string{
			`no pin has the role "board.maybe"; the roles are board.converter,`: {"board.maybe": "GPIO4"},
			"FAKE-GPIO6 cannot be both board.no and board.yes":                  {"board.yes": "FAKE-GPIO6"},
			`no pin named "GPIO99"; choose another with --pin board.s1=NAME`:    {"board.s1": "GPIO99"},
			`no pin named ""`: {"board.s1": ""},
		} {
			roles := maps.Clone(p.roles)
			maps.Copy(roles, changes)
			if _, err := bridge.Open(bridge.Config{Dir: p.TempDir(), GPIO: true, Pins: roles}); err == nil || !strings.Contains(err.Error(), want) {
				p.Errorf("%v gave %v", changes, err)
			}
		}
		p.roles["cauldron.converter"], p.roles["board.yes"] = "none", fake+circuit.Design.Pi.Cauldron.Vibration
		p.check(spireg.Unregister(p.roles["board.lights"]))
		b := p.open(p.TempDir())
		if ports := b.Hardware().Ports; len(ports) != 1 || !strings.Contains(ports[0].Advice, "--pin board.lights=none") {
			p.Errorf("with no port for the lights: %+v", ports)
		}
		p.roles["board.lights"] = "none"
		if devices := p.open(p.TempDir()).Hardware().Devices; len(devices) != 1 || devices[0].Holes != string(pegs.NoPegs) {
			p.Errorf("with no lights and no cauldron: %+v", devices)
		}
	})
}

func TestTheManualGivesTheUsualPins(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/raspberry-pi.md")
	if err != nil {
		t.Fatal(err)
	}
	listed := gpio.Pins{}
	for _, row := range regexp.MustCompile("(?m)^\\| `((?:board|cauldron)\\..*)` \\| `(.*)` \\|$").FindAllStringSubmatch(string(manual), -1) {
		for i, role := range strings.Split(row[1], "`, `") {
			listed[role] = strings.Split(row[2], "`, `")[i]
		}
	}
	if !maps.Equal(listed, gpio.DefaultPins()) {
		t.Errorf("it lists %v, want %v", listed, gpio.DefaultPins())
	}
}
