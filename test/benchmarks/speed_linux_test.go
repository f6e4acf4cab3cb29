package benchmarks_test

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// timedBoard times each peg from the write of its line to its view's arrival at twelve clients.
type timedBoard struct {
	*testserver.Game
	hands   *fakedevice.PegMover
	truth   *engine.Game
	random  *rand.Rand
	version int
	clients []<-chan testserver.Event
	// mark returns the text by which the event of a version is known.
	mark  func(version int) string
	times arrivals
}

func newTimedBoard(b *testing.B, binary string, moves int, streamPath func(*testserver.Game) string, mark func(version int) string) *timedBoard {
	b.Helper()
	board := fakedevice.NewBoard(b)
	s := testserver.StartBinaryAt(b, binary, "--serial", board.Path)
	t := &timedBoard{truth: samplegames.LongSixGods(b, moves), random: rand.New(rand.NewPCG(2, 2)), mark: mark}
	t.hands = &fakedevice.PegMover{Device: board, Holes: pegs.NoPegs, Barrier: board.Press("no")}
	t.hands.SetPosition(t.truth)
	t.Game = s.Create(t.truth.Record()).Seated()
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/"+board.Serial, `{"game": "`+t.ID+`"}`).Is(200)
	for i := range 12 {
		token := []string{t.Tokens["light"], t.Tokens["dark"], s.Key}[i%3]
		t.clients = append(t.clients, s.Stream(streamPath(t.Game), "Authorization", "Bearer "+token))
	}
	t.version = t.View().Version
	return t
}

// play makes one move. The chores after it are not timed.
func (t *timedBoard) play(b *testing.B) {
	b.Helper()
	var move pegs.Move
	move, t.truth = samplegames.NextEndlessMove(t.truth, t.random)
	t.version++
	h, start := t.hands, time.Now()
	if move.Verb == pegs.Place {
		h.Holes = h.Holes.With(int(move.Domain)*6+strings.IndexByte(string(h.Holes[move.Domain*6:]), '.'), move.Piece.Letter())
		h.ShowPegs(string(h.Holes))
		t.times.await(b, t.clients, t.mark(t.version), start)
	} else {
		t.Post("light", "undo", "").Is(200)
		new(arrivals).await(b, t.clients, t.mark(t.version), start)
	}
	h.SetPosition(t.truth)
	// Hands are far slower than this, so each peg meets an idle bridge.
	time.Sleep(5 * time.Millisecond)
}

func pegToEvent(b *testing.B, moves int, streamPath func(*testserver.Game) string, mark func(version int) string, meanwhile ...func(*testserver.Server)) {
	b.Helper()
	t := newTimedBoard(b, program.Path(b), moves, streamPath, mark)
	for _, start := range meanwhile {
		start(t.Server)
	}
	for b.Loop() {
		t.play(b)
	}
	t.times.report(b)
	reportMemory(t.Server, b)
}

var against = flag.String("against", "", "the path of another build of pegwarden, for BenchmarkAgainstAnotherBuild")

// BenchmarkAgainstAnotherBuild is BenchmarkPegToEvent for two programs that take turns, so that a busy host slows both alike.
func BenchmarkAgainstAnotherBuild(b *testing.B) {
	if *against == "" {
		b.Skip("this needs -against")
	}
	this, other := newTimedBoard(b, program.Path(b), 50, apiEvents, apiVersion), newTimedBoard(b, *against, 50, apiEvents, apiVersion)
	for b.Loop() {
		this.play(b)
		other.play(b)
	}
	reportTimes(b, "this", this.times.each)
	reportTimes(b, "other", other.times.each)
}

func BenchmarkPegToEvent(b *testing.B) {
	for _, moves := range []int{50, 5000} {
		b.Run(fmt.Sprint("from-move-", moves), func(b *testing.B) {
			pegToEvent(b, moves, apiEvents, apiVersion)
		})
	}
}

func apiEvents(g *testserver.Game) string { return g.Path + "/events" }

func apiVersion(version int) string { return fmt.Sprintf(`"version":%d,`, version) }

// BenchmarkWhileTheCoachThinks is BenchmarkPegToEvent with a queue of other games, in each of which the coach takes all its time.
func BenchmarkWhileTheCoachThinks(b *testing.B) {
	var last *testserver.Game
	pegToEvent(b, 50, apiEvents, apiVersion, func(s *testserver.Server) {
		for range 100 {
			last = s.Create(`{"game": "sixgods", "coach": {"light": "ruthless"}}`)
		}
	})
	if last.View().Version != 0 {
		b.Error("the coach ran out of work before the end")
	}
}

// BenchmarkRollToEvent is BenchmarkPegToEvent for a cauldron's line. The turns are ended between rolls, untimed.
func BenchmarkRollToEvent(b *testing.B) {
	g, cauldron := fakedevice.GameWithCauldron(b)
	var clients []<-chan testserver.Event
	for i := range 12 {
		clients = append(clients, g.Stream(g.Path+"/events", "Authorization", "Bearer "+[]string{g.Tokens["north"], g.Tokens["south"], g.Key}[i%3]))
	}
	var times arrivals
	for turn := 0; b.Loop(); turn++ {
		start := time.Now()
		roll := cauldron.SendEvent("roll", fmt.Sprint("black ", turn%6+1, turn/6%6+1))
		times.await(b, clients, fmt.Sprintf(`"version":%d,`, 2*turn+1), start)
		cauldron.AwaitAck(roll)
		g.Post([]string{"north", "south"}[turn%2], "moves", `{"move": "end"}`).Is(200)
		time.Sleep(5 * time.Millisecond)
	}
	times.report(b)
}

func BenchmarkDicePage(b *testing.B) {
	s := testserver.StartBinary(b)
	s.Kill()
	db, err := sql.Open("sqlite", filepath.Join(s.Dir, "pegwarden.db"))
	expect.NoError(b, err)
	_, err = db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
		INSERT INTO rolls SELECT i, i * 1000, 'cauldron', 'black', (i % 6 + 1) || (i / 6 % 6 + 1), '', 0, NULL, 0 FROM n`)
	expect.NoError(b, errors.Join(err, db.Close()))
	s.Start()
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		s.Call(s.Key, "GET", "/dice", "").Is(200, "100000 throws")
		times = append(times, time.Since(start))
	}
	b.ReportMetric(times[0].Seconds()*1000, "first-ms")
	reportTimes(b, "page", times)
}

func BenchmarkPegToPage(b *testing.B) {
	for _, moves := range []int{50, 5000} {
		b.Run(fmt.Sprint("from-move-", moves), func(b *testing.B) {
			pegToEvent(b, moves, func(g *testserver.Game) string { return "/games/" + g.ID + testserver.Patches("play") }, func(version int) string { return fmt.Sprintf(`name="version" value="%d"`, version) })
		})
	}
}

// BenchmarkDiskSync is the disk's share of a move: two pages of a write-ahead log, and a sync.
func BenchmarkDiskSync(b *testing.B) {
	const frame, logSize = 24 + 4096, 256
	file, err := os.Create(filepath.Join(b.TempDir(), "log"))
	expect.NoError(b, err)
	defer file.Close()
	var times []time.Duration
	for b.Loop() {
		_, err := file.WriteAt(make([]byte, 2*frame), int64(2*len(times)%logSize*frame))
		start := time.Now()
		expect.NoError(b, err)
		expect.NoError(b, syscall.Fdatasync(int(file.Fd())))
		times = append(times, time.Since(start))
		time.Sleep(5 * time.Millisecond)
	}
	reportTimes(b, "sync", times)
}

// BenchmarkReady times from starting the program to an answer from /healthz.
func BenchmarkReady(b *testing.B) {
	for _, folder := range []string{"new", "used"} {
		b.Run(folder+"-folder", func(b *testing.B) {
			s := testserver.StartBinary(b)
			s.Create(samplegames.LongSixGods(b, 200).Record())
			var times []time.Duration
			for b.Loop() {
				if s.Kill(); folder == "new" {
					s.Dir = b.TempDir()
				}
				start := time.Now()
				s.Start()
				s.Call("", "GET", "/healthz", "").Is(200)
				times = append(times, time.Since(start))
			}
			reportTimes(b, "ready", times)
			reportMemory(s, b)
		})
	}
}
