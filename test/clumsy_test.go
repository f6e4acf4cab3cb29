package test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
)

// roughTable is the real binary behind a bad cable, on a computer that keeps losing power.
type roughTable struct {
	apiTable
	board  *device
	random *rand.Rand
	// barrier is an old press. Sending it again shows when the bridge has caught up.
	barrier              string
	noises, pulls, kills int
}

func (r *roughTable) Show(holes pegs.Holes, afterGap bool) {
	if afterGap {
		r.pulls++
		r.board.unplug()
		r.board.show(string(holes))
		r.board.plug()
	} else {
		r.makeNoise(holes)
		r.board.show(string(holes))
		r.perhapsKill()
	}
	r.board.again(r.barrier)
}

// makeNoise sends garbage, or a reading of a board that never was with its check spoilt.
func (r *roughTable) makeNoise(holes pegs.Holes) {
	if r.random.IntN(5) > 0 {
		return
	}
	r.noises++
	line := []byte(frame("pegs " + string(holes)))
	for range 1 + r.random.IntN(2) {
		line[5+r.random.IntN(pegs.HoleCount)] = "gkbmldGKBMLD.\x00\xff\n"[r.random.IntN(16)]
	}
	if string(line) != frame("pegs "+string(holes)) {
		r.board.write(string(line[r.random.IntN(2)*r.random.IntN(len(line)):]))
	}
}

// perhapsKill strikes while the bridge is still dealing with the line just sent.
func (r *roughTable) perhapsKill() {
	if r.random.IntN(40) > 0 {
		return
	}
	r.kills++
	if r.random.IntN(2) == 0 {
		r.call("", "GET", "/healthz", "")
	}
	r.kill()
	r.board.unplug()
	r.board.plug()
	r.start()
}

func (r *roughTable) Press(yes bool) {
	payload := r.board.raise("press", map[bool]string{true: "yes", false: "no"}[yes])
	r.perhapsKill()
	r.board.awaitAck(payload)
}

// apiTable is the phones' half of a clumsy.Table.
type apiTable struct {
	*game
	recorded *engine.Game
	version  int
}

func (r *apiTable) Tap(move string)  { r.play(move) }
func (r *apiTable) TapUndo()         { r.post("dark", "undo", "").is(200) }
func (r *apiTable) Chores() []string { return r.view().Chores }

func (r *apiTable) Question() (answers []clumsy.Answer) {
	if question := r.view().Question; question != nil {
		for _, answer := range question.Answers {
			answers = append(answers, clumsy.Answer(answer))
		}
	}
	return answers
}

func (r *apiTable) Answer(index int) {
	r.post("light", "answer", asJSON(map[string]int{"question": r.view().Question.ID, "answer": index})).is(200)
}

func (r *apiTable) Recorded() *engine.Game {
	if version := r.view().Version; r.recorded == nil || version != r.version {
		r.recorded, r.version = r.replayed(), version
	}
	return r.recorded
}

func TestCarelessPlayersLoseNoMoveToNoiseCablePullsOrKills(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			g, board := wired(t, asJSON(bridge.Setup{Game: "sixgods", Options: clumsy.Options(seed), Hardware: true}))
			table := &roughTable{apiTable: apiTable{game: g}, board: board, random: rand.New(rand.NewPCG(seed, 2)), barrier: board.press("no")}
			report, err := clumsy.Play(table, seed, clumsy.Careless)
			check(t, err)
			t.Logf("%d moves, %d questions, %d spoilt lines, %d cable pulls, %d kills", report.Moves, report.Questions, table.noises, table.pulls, table.kills)
		})
	}
}
