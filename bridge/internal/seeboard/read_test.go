package seeboard

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/gridrenders"
)

func photoOf(scene gridrenders.Scene) image.Image {
	photo, err := picture.Decode(scene.JPEG())
	if err != nil {
		panic(err)
	}
	return photo
}

func taughtBy(roughness float64, scenes ...gridrenders.Scene) (Board, error) {
	layout, err := ParseLayout(scenes[0].Layout(roughness))
	board := Board{Layout: layout}
	for _, scene := range scenes {
		if err == nil {
			board, err = board.Learn(photoOf(scene), []Verdict(scene.Spots))
		}
	}
	return board, err
}

func readerOf(t testing.TB, board Board, err error) *Reader {
	t.Helper()
	expect.NoError(t, err)
	reader, err := NewReader(board)
	expect.NoError(t, err)
	return reader
}

func goScene(share float64) gridrenders.Scene {
	return gridrenders.Scene{Rows: 7, Spots: gridrenders.Position(1, 7, share), Width: 280, Tilt: 40, Seed: 1}
}

func domainScene(seed uint64, share float64) gridrenders.Scene {
	return gridrenders.Scene{Rows: 6, Domains: true, Spots: gridrenders.Position(seed, 6, share), Width: 280, Tilt: 25, Seed: seed}
}

var emptyGoBoard = sync.OnceValues(func() (Board, error) { return taughtBy(3, goScene(0)) })

func goReader(t *testing.T) *Reader {
	t.Helper()
	board, err := emptyGoBoard()
	return readerOf(t, board, err)
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("It draws and searches several pictures.")
	}
}

func expectRead(t *testing.T, reading Reading, truth string, mostUnsure int) {
	t.Helper()
	var count tally
	if faults := count.add(reading, truth); count.wrong > 0 || count.unsure > mostUnsure {
		t.Errorf("%s is read as %s:%s", truth, reading, faults)
	}
}

func TestTheEmptyBoardIsLessonEnoughAfterAKnockAndAChangeOfLight(t *testing.T) {
	scene := goScene(0.5)
	scene.Right, scene.Down, scene.Turn, scene.Tilt, scene.Dimming, scene.Warmth = 0.12, -0.06, 14, 33, 0.3, -0.1
	expectRead(t, goReader(t).Read(photoOf(scene), nil), scene.Spots, 0)
}

func TestAFrameStartsFromTheLastAndIsNotFooledByAKnockOfOneRow(t *testing.T) {
	skipIfShort(t)
	reader, scene := goReader(t), goScene(0.3)
	last := reader.Read(photoOf(scene), nil).Alignment
	for _, right := range []float64{0.01, 1.0 / 7} {
		scene.Right = right
		expectRead(t, reader.Read(photoOf(scene), last), scene.Spots, 0)
	}
}

func TestSpotsUnderAHandAreUnsure(t *testing.T) {
	scene := goScene(0.4)
	scene.Hand = true
	reading := goReader(t).Read(photoOf(scene), nil)
	expectRead(t, reading, scene.Spots, 20)
	if under := reading.Spots[5*7+4]; under.Verdict != Unsure || !under.Covered {
		t.Errorf("the spot under the arm is %+v", under)
	}
}

func TestShadesOfEachDomainAreReadWhicheverWayTheBoardIsTurned(t *testing.T) {
	skipIfShort(t)
	board, err := taughtBy(3, domainScene(1, 0), domainScene(2, 0.7))
	reader, scene := readerOf(t, board, err), domainScene(3, 0.6)
	for _, scene.Turn = range []float64{0, 100, 180} {
		expectRead(t, reader.Read(photoOf(scene), nil), scene.Spots, 1)
	}
}

func TestAPictureOfSomethingElseGivesNoVerdict(t *testing.T) {
	skipIfShort(t)
	reader := goReader(t)
	for _, photo := range []image.Image{photoOf(domainScene(1, 0.5)), image.NewGray(image.Rect(0, 0, 1, 1)), image.NewGray(image.Rect(0, 0, 280, 210))} {
		if reading := reader.Read(photo, nil); strings.Trim(reading.String(), "?") != "" || reading.Problem == "" {
			t.Errorf("%v is read as %s", photo.Bounds(), reading)
		}
	}
}

func TestWithNoLessonHolesAreNotTakenForCounters(t *testing.T) {
	scene := domainScene(1, 0.3)
	layout, err := ParseLayout(scene.Layout(2))
	expect.NoError(t, err)
	reading, err := ReadUntaught(layout, photoOf(scene))
	expect.NoError(t, err)
	expectRead(t, reading, scene.Spots, 36)
}

func TestALessonThatThePictureContradictsIsRefused(t *testing.T) {
	skipIfShort(t)
	board, err := emptyGoBoard()
	expect.NoError(t, err)
	scene := goScene(0.4)
	for name, spots := range map[string]string{
		"another position": gridrenders.Position(2, 7, 0.4), "said to be empty": goScene(0).Spots,
		"light and dark swapped": strings.NewReplacer("l", "d", "d", "l").Replace(scene.Spots),
	} {
		if _, err := board.Learn(photoOf(scene), []Verdict(spots)); !errors.Is(err, errDisagrees) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWhatIsLearnedCanBeKeptAndAddedTo(t *testing.T) {
	skipIfShort(t)
	board, err := emptyGoBoard()
	expect.NoError(t, err)
	file, err := json.Marshal(board)
	expect.NoError(t, err)
	var kept Board
	expect.NoError(t, json.Unmarshal(file, &kept))
	more, err := kept.Learn(photoOf(goScene(0.3)), []Verdict(goScene(0.3).Spots))
	expect.NoError(t, err)
	if !reflect.DeepEqual(kept, board) || len(more.Counters) != 49-strings.Count(goScene(0.3).Spots, ".") {
		t.Errorf("the board changed, or learned %d counters", len(more.Counters))
	}
	more.Looks[3].Patch = nil
	if _, err := NewReader(more); err == nil {
		t.Error("a damaged board is accepted")
	}
}

// BenchmarkRenders reads games at 480 pixels, from 25 to 50 degrees, with corners that are up to 3 pixels out each way.
// Half of the games are taught by the empty board alone, and half by one position. Each picture is knocked and lit afresh.
func BenchmarkRenders(b *testing.B) {
	for _, rows := range []int{6, 9, 13, 19} {
		b.Run(fmt.Sprint(rows, "rows"), func(b *testing.B) {
			var open, withHand tally
			for b.Loop() {
				for game := range uint64(4) {
					readGame(b, rows, game, &open, &withHand)
				}
			}
			open.report(b)
			b.ReportMetric(float64(withHand.wrong/b.N), "wrong-with-hand")
		})
	}
}

func readGame(b *testing.B, rows int, game uint64, open, withHand *tally) {
	random := rand.New(rand.NewPCG(game, uint64(rows)))
	first := gridrenders.Scene{Rows: rows, Domains: rows == 6, Width: 480, Tilt: 25 + float64(game)*25/3, Seed: game}
	first.Spots = gridrenders.Position(game, rows, float64(game%2)*0.3)
	board, err := taughtBy(3, first)
	reader := readerOf(b, board, err)
	for i, share := range []float64{0.1, 0.4, 0.7, 0.4} {
		scene, count := first, open
		scene.Spots, scene.Seed = gridrenders.Position(game+9, rows, share), random.Uint64()
		scene.Right, scene.Down, scene.Turn = random.NormFloat64()*0.03, random.NormFloat64()*0.03, random.NormFloat64()*4
		scene.Dimming, scene.Warmth = random.Float64()*0.3, random.NormFloat64()*0.05
		if scene.Hand = i == 3; scene.Hand {
			count = withHand
		}
		wrong := count.wrong
		if faults := count.add(reader.Read(photoOf(scene), nil), scene.Spots); faults != "" && !scene.Hand || count.wrong > wrong {
			fmt.Printf("%d rows, game %d, picture %d:%s\n", rows, game, i, faults)
		}
	}
}

// BenchmarkFrame times a frame of 1280 by 960 pixels, decoding apart, with and without the frame before to start from.
func BenchmarkFrame(b *testing.B) {
	scene := domainScene(1, 0.4)
	scene.Width = 1280
	photo := photoOf(scene)
	layout, err := ParseLayout(scene.Layout(5))
	expect.NoError(b, err)
	board, err := Board{Layout: layout}.Learn(photo, []Verdict(scene.Spots))
	reader := readerOf(b, board, err)
	scene.Right, scene.Spots = 0.005, gridrenders.Position(1, 6, 0.5)
	next := photoOf(scene)
	for name, last := range map[string]*Alignment{"following": reader.Read(photo, nil).Alignment, "searching": nil} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				reader.Read(next, last)
			}
		})
	}
}
