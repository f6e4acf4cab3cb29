package test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

const (
	loadGames    = 50
	streamsAGame = 10
)

// follower is one stream, and when each of its events was whole.
type follower struct {
	token   string
	arrived chan time.Time
}

// follow reads a stream without keeping or parsing its data, since the clients share the server's cores.
func (s *server) follow(path, token string) follower {
	s.Helper()
	response, err := http.ReadResponse(bufio.NewReaderSize(s.openStream(path, token), 32<<10), nil) //nolint:bodyclose // its connection is closed
	if check(s, err); response.StatusCode != 200 {
		s.Fatalf("the stream has status %d", response.StatusCode)
	}
	f := follower{token, make(chan time.Time, 8)}
	go func() {
		defer close(f.arrived)
		for lines, isPing, midLine := bufio.NewReaderSize(response.Body, 32<<10), false, false; ; {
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

// glance is as much of a view as it takes to move.
type glance struct {
	Version int
	ToMove  *string
	Dice    *engine.Dice
	Legal   []string
}

// busyTable is a game whose players move at random, at random times.
type busyTable struct {
	*game
	random *rand.Rand
	// script has the moves of a game that random ones would soon end.
	script    *engine.Game
	followers []follower
	seen      map[string]glance
	times     arrivals
}

// underWay gives a game with enough behind it to fill the log on its page.
func underWay(b *testing.B, id string, random *rand.Rand) *engine.Game {
	b.Helper()
	start, err := engine.Start(id, map[string]map[string]string{"goodvsbad": {"players": "4", "pause": "0"}}[id])
	check(b, err)
	whole, err := engine.Selfplay(b.Context(), start, random)
	check(b, err)
	return whole.After(min(100, whole.Moves()/2))
}

func newBusyTable(b *testing.B, s *server, number int, pegScript *engine.Game) *busyTable {
	b.Helper()
	t := &busyTable{random: rand.New(rand.NewPCG(4, uint64(number))), seen: map[string]glance{}}
	if id := []string{"sixgods", "gemguardian", "eyeoftheworld", "goodvsbad", "spellbook"}[number%5]; id == "sixgods" {
		t.game, t.script = s.create(pegScript.After(100+number).Record()).seated(), pegScript
	} else {
		t.game = s.create(underWay(b, id, t.random).Record()).seated()
	}
	tokens := []string{s.key}
	for _, seat := range t.view().Seats {
		tokens = append(tokens, t.tokens[seat.Seat])
	}
	for i := range streamsAGame {
		token := tokens[i/2%len(tokens)]
		t.followers, t.seen[token] = append(t.followers, s.follow([]string{t.path + "/events", "/games/" + t.id}[i%2], token)), glance{}
	}
	t.look()
	return t
}

// look fetches every viewer's view, and gives those whose game has moved on.
func (t *busyTable) look() (told []string) {
	for token, before := range t.seen {
		var now glance
		if status, answer := t.try(token, "GET", t.path, ""); status != 200 || json.Unmarshal(answer, &now) != nil {
			t.Errorf("a view gave %d: %s", status, answer)
		}
		if t.seen[token] = now; now.Version != before.Version {
			told = append(told, token)
		}
	}
	return told
}

// choose gives no token if the game is over.
func (t *busyTable) choose() (token, move string) {
	switch public := t.seen[t.key]; {
	case public.ToMove == nil:
		return "", ""
	case public.Dice != nil:
		return t.tokens[public.Dice.Seat], "roll"
	case t.script != nil:
		return t.tokens[*public.ToMove], t.script.After(public.Version + 1).LastMove(engine.Referee).Text
	default:
		token = t.tokens[*public.ToMove]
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
		if status, answer := t.try(token, "POST", t.path+"/moves", asJSON(map[string]string{"move": move})); status != 200 {
			t.Errorf("%q gave %d: %s", move, status, answer)
			return
		}
		time.Sleep(time.Until(next) / 2)
		told, last := t.look(), time.Duration(0)
		for _, f := range t.followers {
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
			case <-time.After(patience):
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
	s, pegScript := serve(b), longGame(b, 2000)
	var tables []*busyTable
	for number := range loadGames {
		tables = append(tables, newBusyTable(b, s, number, pegScript))
	}
	ctx, stop := context.WithCancel(b.Context())
	var playing sync.WaitGroup
	for _, t := range tables {
		playing.Go(func() { t.play(ctx, meanDelay) })
	}
	busyBefore, stolenBefore := s.busyTime(), stolenTime(b)
	for second := 0; b.Loop(); second++ {
		// The bridge drops such a stream in the end, so more are opened.
		if second%60 == 0 {
			for _, t := range tables[:unread] {
				s.openStream("/games/"+t.id, s.key)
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
	b.ReportMetric((s.busyTime()-busyBefore).Seconds()*1000/float64(len(times.last)), "cpu-ms/move")
	b.ReportMetric(100*(stolenTime(b)-stolenBefore).Seconds()/b.Elapsed().Seconds()/float64(runtime.NumCPU()), "%-stolen")
	s.reportMemory(b)
}
