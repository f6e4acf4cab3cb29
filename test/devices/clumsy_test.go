package devices_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// unreliableTable is the real binary behind a bad cable, on a computer that keeps losing power.
type unreliableTable struct {
	testserver.ClumsyPhones
	board  *fakedevice.Device
	random *rand.Rand
	// barrier is an old press. Sending it again shows when the bridge has caught up.
	barrier              string
	noises, pulls, kills int
}

func (r *unreliableTable) Show(holes pegs.Holes, afterGap bool) {
	if afterGap {
		r.pulls++
		r.board.Unplug()
		r.board.ShowPegs(string(holes))
		r.board.Plug()
	} else {
		r.makeNoise(holes)
		r.board.ShowPegs(string(holes))
		r.perhapsKill()
	}
	r.board.ResendAndAwaitAck(r.barrier)
}

// makeNoise sends garbage, or a reading of a board that never was with its check spoilt.
func (r *unreliableTable) makeNoise(holes pegs.Holes) {
	if r.random.IntN(5) > 0 {
		return
	}
	r.noises++
	line := []byte(fakedevice.Frame("pegs " + string(holes)))
	for range 1 + r.random.IntN(2) {
		line[5+r.random.IntN(pegs.HoleCount)] = "gkbmldGKBMLD.\x00\xff\n"[r.random.IntN(16)]
	}
	if string(line) != fakedevice.Frame("pegs "+string(holes)) {
		r.board.Write(string(line[r.random.IntN(2)*r.random.IntN(len(line)):]))
	}
}

// perhapsKill strikes while the bridge is still dealing with the line just sent.
func (r *unreliableTable) perhapsKill() {
	if r.random.IntN(40) > 0 {
		return
	}
	r.kills++
	if r.random.IntN(2) == 0 {
		r.Call("", "GET", "/healthz", "")
	}
	r.Kill()
	r.board.Unplug()
	r.board.Plug()
	r.Start()
}

func (r *unreliableTable) Press(yes bool) {
	payload := r.board.SendEvent("press", map[bool]string{true: "yes", false: "no"}[yes])
	r.perhapsKill()
	r.board.AwaitAck(payload)
}

func TestCarelessPlayersLoseNoMoveToNoiseCablePullsOrKills(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			g, board := fakedevice.GameWithBoard(t, testserver.JSON(bridge.Setup{Game: "sixgods", Options: clumsy.Options(seed), Hardware: true}))
			table := &unreliableTable{ClumsyPhones: testserver.ClumsyPhones{Game: g}, board: board, random: rand.New(rand.NewPCG(seed, 2)), barrier: board.Press("no")}
			report, err := clumsy.Play(table, seed, clumsy.Careless)
			expect.NoError(t, err)
			t.Logf("%d moves, %d questions, %d spoilt lines, %d cable pulls, %d kills", report.Moves, report.Questions, table.noises, table.pulls, table.kills)
		})
	}
}
