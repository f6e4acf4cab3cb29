package benchmarks_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const (
	loadGames    = 50
	streamsAGame = 10
)

// timedStream is one stream, and when each of its events was whole.
type timedStream struct {
	token   string
	arrived chan time.Time
}

// openTimedStream reads a stream without keeping or parsing its data, since the clients share the server's cores.
func openTimedStream(s *testserver.Server, path, token string) timedStream {
	s.Helper()
	response, err := http.ReadResponse(bufio.NewReaderSize(s.OpenStream(path, token), 32<<10), nil) //nolint:bodyclose // its connection is closed
	if expect.NoError(s, err); response.StatusCode != 200 {
		s.Fatalf("the stream has status %d", response.StatusCode)
	}
	var text io.Reader = response.Body
	if response.Header.Get("Content-Encoding") == "gzip" {
		text, err = gzip.NewReader(response.Body)
		expect.NoError(s, err)
	}
	f := timedStream{token, make(chan time.Time, 8)}
	go func() {
		defer close(f.arrived)
		for lines, isPing, midLine := bufio.NewReaderSize(text, 32<<10), false, false; ; {
			line, more, err := lines.ReadLine()
			switch {
			case err != nil:
				return
			case midLine:
			case bytes.HasPrefix(line, []byte("event: ")):
				isPing = string(line) == "event: ping"
			case len(line) == 0 && !isPing:
				f.arrived <- time.Now()
			}
			midLine = more
		}
	}()
	<-f.arrived
	return f
}

// shortView is as much of a view as it takes to move.
type shortView struct {
	Version int
	ToMove  *string
	Dice    *engine.Dice
	Legal   []string
}

// busyTable is a game whose players move at random, at random times.
type busyTable struct {
	*testserver.Game
	random *rand.Rand
	// script has the moves of a game that random ones would soon end.
	script  *engine.Game
	streams []timedStream
	seen    map[string]shortView
	times   arrivals
}

// underWay returns a game with enough behind it to fill the log on its page.
func underWay(b *testing.B, id string, random *rand.Rand) *engine.Game {
	b.Helper()
	start, err := engine.Start(id, map[string]map[string]string{"goodvsbad": {"players": "4", "pause": "0"}}[id])
	expect.NoError(b, err)
	whole, err := engine.Selfplay(b.Context(), start, random)
	expect.NoError(b, err)
	return whole.After(min(100, whole.Moves()/2))
}

func newBusyTable(b *testing.B, s *testserver.Server, number int, pegScript *engine.Game) *busyTable {
	b.Helper()
	t := &busyTable{random: rand.New(rand.NewPCG(4, uint64(number))), seen: map[string]shortView{}}
	if id := []string{"sixgods", "gemguardian", "eyeoftheworld", "goodvsbad", "spellbook"}[number%5]; id == "sixgods" {
		t.Game, t.script = s.Create(pegScript.After(100+number).Record()).Seated(), pegScript
	} else {
		t.Game = s.Create(underWay(b, id, t.random).Record()).Seated()
	}
	tokens := []string{s.Key}
	for _, seat := range t.View().Seats {
		tokens = append(tokens, t.Tokens[seat.Seat])
	}
	for i := range streamsAGame {
		token := tokens[i/2%len(tokens)]
		t.streams, t.seen[token] = append(t.streams, openTimedStream(s, []string{t.Path + "/events", "/games/" + t.ID + testserver.Patches("play")}[i%2], token)), shortView{}
	}
	t.refreshViews()
	return t
}

// refreshViews fetches every viewer's view, and gives those whose game has moved on.
func (t *busyTable) refreshViews() (told []string) {
	for token, before := range t.seen {
		var now shortView
		if status, answer := t.TryCall(token, "GET", t.Path, ""); status != 200 || json.Unmarshal(answer, &now) != nil {
			t.Errorf("a view gave %d: %s", status, answer)
		}
		if t.seen[token] = now; now.Version != before.Version {
			told = append(told, token)
		}
	}
	return told
}

// choose returns no token if the game is over.
func (t *busyTable) choose() (token, move string) {
	switch public := t.seen[t.Key]; {
	case public.ToMove == nil:
		return "", ""
	case public.Dice != nil:
		return t.Tokens[public.Dice.Seat], "roll"
	case t.script != nil:
		return t.Tokens[*public.ToMove], t.script.After(public.Version + 1).LastMove(engine.Referee).Text
	default:
		token = t.Tokens[*public.ToMove]
		return token, t.seen[token].Legal[t.random.IntN(len(t.seen[token].Legal))]
	}
}

// play times each move to every stream that it is not hidden from. Views are fetched between moves, untimed.
func (t *busyTable) play(ctx context.Context, meanDelay time.Duration) {
	next := time.Now().Add(time.Duration(t.random.Int64N(int64(meanDelay))))
	for token, move := t.choose(); token != "" && ctx.Err() == nil; token, move = t.choose() {
		time.Sleep(time.Until(next))
		sent := time.Now()
		next = sent.Add(meanDelay/2 + time.Duration(t.random.Int64N(int64(meanDelay))))
		if status, answer := t.TryCall(token, "POST", t.Path+"/moves", testserver.JSON(map[string]string{"move": move})); status != 200 {
			t.Errorf("%q gave %d: %s", move, status, answer)
			return
		}
		time.Sleep(time.Until(next) / 2)
		told, last := t.refreshViews(), time.Duration(0)
		for _, f := range t.streams {
			if !slices.Contains(told, f.token) {
				continue
			}
			select {
			case arrived := <-f.arrived:
				if arrived.Before(sent) {
					t.Errorf("a stream ended, or had an event too many, before %q", move)
					return
				}
				t.times.each, last = append(t.times.each, arrived.Sub(sent)), max(last, arrived.Sub(sent))
			case <-time.After(expect.Timeout):
				t.Errorf("a stream never heard of %q", move)
				return
			}
		}
		t.times.last = append(t.times.last, last)
	}
}

// BenchmarkLoad runs for a second an iteration: -benchtime 120x.
func BenchmarkLoad(b *testing.B) {
	b.Run("50-a-second", func(b *testing.B) { underLoad(b, time.Second, 0) })
	b.Run("50-a-second-with-unread-streams", func(b *testing.B) { underLoad(b, time.Second, loadGames) })
	b.Run("100-a-second", func(b *testing.B) { underLoad(b, time.Second/2, 0) })
}

// underLoad takes the mean time between a game's moves, and the number of games that also have a stream which nobody reads.
func underLoad(b *testing.B, meanDelay time.Duration, unread int) {
	b.Helper()
	s, pegScript := testserver.StartBinary(b), samplegames.LongSixGods(b, 2000)
	var tables []*busyTable
	for number := range loadGames {
		tables = append(tables, newBusyTable(b, s, number, pegScript))
	}
	ctx, stop := context.WithCancel(b.Context())
	var playing sync.WaitGroup
	for _, t := range tables {
		playing.Go(func() { t.play(ctx, meanDelay) })
	}
	busyBefore, stolenBefore := busyTime(s), stolenTime(b)
	for second := 0; b.Loop(); second++ {
		// The bridge drops such a stream in the end, so more are opened.
		if second%60 == 0 {
			for _, t := range tables[:unread] {
				s.OpenStream("/games/"+t.ID+testserver.Patches("play"), s.Key)
			}
		}
		time.Sleep(time.Second)
	}
	stop()
	playing.Wait()
	var times arrivals
	for _, t := range tables {
		times.each, times.last = append(times.each, t.times.each...), append(times.last, t.times.last...)
	}
	times.report(b)
	b.ReportMetric(float64(len(times.last))/b.Elapsed().Seconds(), "moves/s")
	b.ReportMetric((busyTime(s)-busyBefore).Seconds()*1000/float64(len(times.last)), "cpu-ms/move")
	b.ReportMetric(100*(stolenTime(b)-stolenBefore).Seconds()/b.Elapsed().Seconds()/float64(runtime.NumCPU()), "%-stolen")
	reportMemory(s, b)
}
