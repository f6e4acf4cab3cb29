package storage_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/powercut"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// recording is one spell book, played by the API and with a cauldron, over several runs of the real program under strace.
type recording struct {
	*testserver.Game
	tracer   powercut.Tracer
	cauldron *fakedevice.Device
	random   *rand.Rand
	// before is the folder before the first of the calls.
	before powercut.Files
	calls  []powercut.Call
	played *engine.Game
	// acknowledges has the number of the move that each of the cauldron's acknowledgements stands for.
	acknowledges map[string]int
}

// startRecording begins with a folder that has no game of its own under way.
func startRecording(t testing.TB, before powercut.Files, random *rand.Rand) *recording {
	t.Helper()
	r := &recording{tracer: powercut.NewTracer(t, program.Path(t)), cauldron: fakedevice.New(t, "cauldron", "C0FFEE02"), random: random, before: before, acknowledges: map[string]int{}}
	s := testserver.StartBinaryAt(t, r.tracer.Path, "--serial", r.cauldron.Path)
	if len(before) > 0 {
		s.Kill()
		s.Dir = before.InNewFolder(t)
		s.Start()
	}
	r.Game = s.Create(samplegames.SpellbookWithHardware).Seated()
	r.played = r.Replay()
	return r
}

func (r *recording) play(moves int) {
	r.Helper()
	r.Until("the cauldron", func(view bridge.View) bool { return len(view.Devices) > 0 && view.Devices[0].Connected })
	for range moves {
		view, move := r.played.View(engine.Referee), fmt.Sprintf(`end "%s"`, noteOf(r.played.Moves()+1))
		if view.Dice != nil {
			faces := fmt.Sprint(1+r.random.IntN(2), 1+r.random.IntN(2))
			move = "roll " + faces
			r.acknowledges[strings.Join(strings.Fields(r.cauldron.Roll("black " + faces))[1:3], " ")] = r.played.Moves() + 1
		} else {
			r.PlayAs(*view.ToMove, move)
		}
		var err error
		r.played, err = r.played.Play(engine.Referee, move)
		expect.NoError(r, err)
	}
}

func noteOf(move int) string { return fmt.Sprintf("note %d.", move) }

// playAndPause plays whole turns, of a roll and an end, and ends once the table has been quiet for long enough to have a checkpoint.
func (r *recording) playAndPause(turns int) {
	r.Helper()
	r.play(2 * turns)
	awaitCheckpoint(r.Server, noteOf(r.played.Moves()))
}

// end ends a run by Stop or Kill, and returns the folder as that has left it.
func (r *recording) end(how func()) powercut.Files {
	r.Helper()
	how()
	r.calls = append(r.calls, r.tracer.Calls(r, r.Dir)...)
	return diskAfter(r.before, r.calls).Whole()
}

func diskAfter(before powercut.Files, calls []powercut.Call) *powercut.Disk {
	disk := powercut.NewDisk(before)
	for _, call := range calls {
		disk.Apply(call)
	}
	return disk
}

// playSomeEvenings has a first start, a pause, a kill, a start that finds a log, play without a pause, a clean stop and a start after that.
func (r *recording) playSomeEvenings() {
	r.Helper()
	r.playAndPause(3)
	r.play(6)
	// Made from the calls, which may lack one that the kill cut short.
	r.Dir = r.end(r.Kill).InNewFolder(r)
	r.Start()
	r.play(130)
	for _, moves := range []int{4, 0} {
		replayed, found := r.end(r.Stop), powercut.FilesIn(r, r.Dir)
		if !maps.EqualFunc(replayed, found, bytes.Equal) {
			r.Fatalf("the calls give %q, which differ from the real %q", slices.Sorted(maps.Keys(replayed)), slices.Sorted(maps.Keys(found)))
		}
		if moves > 0 {
			r.Start()
			r.play(moves)
		}
	}
}

var (
	versionSent = regexp.MustCompile(`"version":(\d+)`)
	ackSent     = regexp.MustCompile(`ack (\d+ \d+)\*`)
)

// told returns how many moves a call tells a phone or the cauldron of, or -1 if it does not tell of the game.
func (r *recording) told(call powercut.Call) int {
	if call.Kind != powercut.Send {
		return -1
	}
	if ack := ackSent.FindSubmatch(call.Data); ack != nil {
		return r.acknowledges[string(ack[1])]
	}
	if version := versionSent.FindSubmatch(call.Data); version != nil {
		moves, _ := strconv.Atoi(string(version[1]))
		return moves
	}
	return -1
}

// chooseCuts returns how many cuts follow each call. Most calls are a move's, so half of the cuts go where the
// database's own file or the folder has just been written to: in a start, a checkpoint or a stop.
func (r *recording) chooseCuts(cuts int) map[int]int {
	var rare []int
	for i, call := range r.calls {
		restartsLog := call.Kind == powercut.Write && call.File == "pegwarden.db-wal" && call.Offset == 0
		if restartsLog || call.Kind == powercut.Create || call.Kind == powercut.Remove || call.File == "pegwarden.db" || call.File == "pegwarden.db-journal" {
			rare = append(rare, i)
		}
	}
	after := map[int]int{}
	for cut := range cuts {
		if cut%2 == 0 {
			after[r.random.IntN(len(r.calls))]++
		} else {
			after[rare[r.random.IntN(len(rare))]]++
		}
	}
	return after
}

// cutPower returns what went wrong after each cut, and how many of the cuts dropped or tore a write to the database or its log.
func (r *recording) cutPower(cuts int) (failures []error, harmful int) {
	r.Helper()
	disk, after, told, tellings := powercut.NewDisk(r.before), r.chooseCuts(cuts), -1, map[int]bool{}
	for i, call := range r.calls {
		disk.Apply(call)
		told = max(told, r.told(call))
		tellings[told] = true
		for range after[i] {
			left, whole := disk.Cut(r.random), disk.Whole()
			if !bytes.Equal(left["pegwarden.db"], whole["pegwarden.db"]) || !bytes.Equal(left["pegwarden.db-wal"], whole["pegwarden.db-wal"]) {
				harmful++
			}
			dir := left.InNewFolder(r)
			if err := r.checkFolder(dir, told); err != nil {
				failures = append(failures, fmt.Errorf("after call %d of %d, to %q: %w", i, len(r.calls), call.File, err))
			}
			expect.NoError(r, os.RemoveAll(dir))
		}
	}
	if len(tellings) != r.played.Moves()+2 {
		r.Fatalf("%d moves were played, but the calls tell of %d", r.played.Moves(), len(tellings)-2)
	}
	return failures, harmful
}

var errLost = errors.New("something that was acknowledged is lost")

// checkFolder demands that a folder opens with no alarm, has the moves told of and at most one more, has their rolls, and can be written to.
func (r *recording) checkFolder(dir string, told int) (err error) {
	b, err := bridge.Open(bridge.Config{Dir: dir})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	record := ""
	if table, err := b.Table(r.ID); err == nil {
		record, _ = table.Record()
		if moves := table.View("").Version; moves < told {
			return fmt.Errorf("%w: %d moves of %d came back", errLost, moves, told)
		} else if moves > told+1 || record != r.played.After(moves).Record() {
			return fmt.Errorf("%d moves were told of, and the record is:\n%s", told, record)
		}
	} else if told >= 0 || !errors.Is(err, bridge.ErrNotFound) {
		return fmt.Errorf("%w: %w", errLost, err)
	}
	rolls, err := b.Rolls(0, 10_000)
	logged := ""
	for _, roll := range rolls {
		if roll.Game == r.ID {
			logged += "roll " + strings.Trim(fmt.Sprint(roll.Faces), "[]") + "\n"
		}
	}
	if recorded := strings.Join(rollLine.FindAllString(record, -1), ""); err != nil || logged != recorded {
		return fmt.Errorf("the dice log has %q, and the record %q: %w", logged, recorded, err)
	}
	if _, err = b.Games(0, 100); b.Damage().ID != "" {
		return fmt.Errorf("it raised an alarm: %+v", b.Damage())
	}
	_, thrown := b.Throw("white", []int{1})
	return errors.Join(err, thrown)
}

var rollLine = regexp.MustCompile(`(?m)^roll .*\n`)

func TestPowerCutsLoseNothingThatWasAcknowledgedAndRaiseNoAlarm(t *testing.T) {
	t.Parallel()
	r := startRecording(t, nil, rand.New(rand.NewPCG(1, 1)))
	r.playSomeEvenings()
	failures, harmful := r.cutPower(40)
	if err := errors.Join(failures...); err != nil || harmful == 0 {
		t.Errorf("%d cuts harmed a write, and these failed: %v", harmful, err)
	}

	// The test can fail: it does on a disk that only pretends to sync the log.
	r.calls = slices.DeleteFunc(r.calls, func(call powercut.Call) bool { return call.Kind == powercut.Sync && call.File == "pegwarden.db-wal" })
	if failures, _ := r.cutPower(20); !errors.Is(errors.Join(failures...), errLost) {
		t.Errorf("with no syncs nothing was lost: %v", failures)
	}
}

// BenchmarkPowerCuts is that test at any length: -benchtime 1000x. Half of its cuts are of a folder
// that the first release left, so some come as that is brought up to date.
func BenchmarkPowerCuts(b *testing.B) {
	cuts, harmed := 0, 0
	for b.Loop() {
		cuts++
	}
	old := powercut.Files{"pegwarden.db": filesIn(keptFolder + "/first-release").db}
	for seed, before := range []powercut.Files{nil, old} {
		r := startRecording(b, before, rand.New(rand.NewPCG(uint64(seed), 2)))
		r.playSomeEvenings()
		failures, harmful := r.cutPower((cuts + seed) / 2)
		if harmed += harmful; len(failures) > 0 {
			b.Errorf("%d cuts failed: %v", len(failures), errors.Join(failures...))
		}
	}
	b.ReportMetric(float64(harmed), "cuts-that-harmed-a-write")
	b.ReportMetric(0, "ns/op")
}

func TestAMoveTakesOneSyncEvenAfterAStartOrAPause(t *testing.T) {
	t.Parallel()
	r := startRecording(t, nil, rand.New(rand.NewPCG(1, 1)))
	r.play(2)
	r.end(r.Stop)
	r.Start()
	r.playAndPause(1)
	r.View()
	r.play(1)
	// A kill could cut the last acknowledgement out of the calls.
	r.end(r.Stop)
	// A move's syncs are those since the game was last told of.
	const afterTheStart, afterThePause = 3, 5
	syncs, told := 0, 0
	for _, call := range r.calls {
		if call.Kind == powercut.Sync {
			syncs++
		}
		if now := r.told(call); now >= 0 {
			if now > told && (now == afterTheStart || now == afterThePause) && syncs != 1 {
				t.Errorf("move %d took %d syncs", now, syncs)
			}
			syncs, told = 0, max(told, now)
		}
	}
	if told != r.played.Moves() {
		t.Errorf("the calls tell of %d moves out of %d", told, r.played.Moves())
	}
}
