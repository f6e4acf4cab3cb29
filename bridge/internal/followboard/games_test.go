package followboard

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/film"
)

var (
	firstSeed = flag.Uint64("first-seed", 10_000, "the seed of the first filmed game; those below 10,000 are for tuning and tests")
	mostMoves = flag.Int("moves", 0, "how many moves of each game are played, or 0 for all")
	keep      = flag.String("keep", "", "a folder in which to save the frames that were misread, or in which a change was missed")
)

// score adds up some filmed games.
type score struct {
	clumsy.Report
	film.Tally
	// sparse is the part of the Tally that is from cameras which send only changes.
	sparse              film.Tally
	games, wrongRecords int
	// misread counts the spots that came to be believed to hold what they held neither before a change nor after it.
	misread int
	// falseMoves counts the readings with such a spot that were recorded as a move, even if that was soon taken back.
	falseMoves int
	// slips counts the wrong side's counters that were first on an empty page, and so were taken for the first mover's.
	slips int
}

// filmedGame is one game on its way from hands to the record.
type filmedGame struct {
	film.Table
	table   *table
	watcher *watcher
	name    string
	// before and after are the board on either side of the change that is being filmed.
	before, after pegs.Shades
	// last is the latest reading.
	last                             pegs.Shades
	misread, falseMoves, slips, kept int
}

// newFilmedGame puts even seeds on the printed page and odd ones on the wooden box. Most are filmed at 5 frames a second,
// which is the hardest and the cheapest. One in eight is at 15, and one in four by a camera that sends only changes.
func newFilmedGame(t testing.TB, seed uint64) *filmedGame {
	board, options := film.Board(seed%2), film.Options{}
	if seed/2%8 == 7 {
		options.Rate = 15
	}
	game, err := engine.Start("sixgods", clumsy.Options(seed/2))
	expect.NoError(t, err)
	f := film.New(seed, board, options)
	g := &filmedGame{table: &table{TB: t, game: game}, name: fmt.Sprintf("%v-%d", board, seed), after: pegs.NoCounters}
	g.watcher = &watcher{
		Follower: followerOf(t, f, board, Learned{}), sparse: seed/2%4 == 1,
		expected: func() pegs.Expected { return g.table.expected }, take: g.take,
	}
	g.Table = film.Table{Table: g.table, Film: f, Watcher: phones{g.watcher, g.table, f}}
	return g
}

// phones is a film.Watcher that shows what the bridge would.
type phones struct {
	*watcher
	table *table
	film  *film.Film
}

// Shown queries every spot that cannot be read. One with a warning or a padlock is queried only if it shows the wrong thing.
func (p phones) Shown() (shades pegs.Shades, queried []int, isBusy bool) {
	status, state := p.Status(), p.table.state
	isBusy = status.Moving || p.skipped != nil && p.sparse || status.Spots == nil
	shades, truth := state.Holes.Shades(), p.film.Holes().Shades()
	for _, m := range slices.Concat(reader.Suspects(p.table.game, state, status.Unreadable), state.Misread) {
		if m.Reads[0] == pegs.UnreadableHole && !state.SpokenFor(m.Hole) {
			return shades, []int{m.Hole}, isBusy
		} else if shades[m.Hole] != truth[m.Hole] {
			queried = append(queried, m.Hole)
		}
	}
	return shades, queried, isBusy
}

func (p phones) Overrule(hole int, really byte) {
	p.table.take(reader.Overrule(p.table.game, p.table.state, hole, really, slices.Contains(p.Status().Unreadable, hole)), nil)
}

func (g *filmedGame) take(r Reading) {
	misread, moves := g.misread, g.table.game.Moves()
	for hole := range pegs.HoleCount {
		switch shade := r.Shades[hole]; {
		case shade == g.believed(hole) || shade == g.before[hole] || shade == g.after[hole]:
		case g.before == pegs.NoCounters && g.after[hole] != pegs.EmptyHole && g.watcher.learner.grounds == nil:
			g.slips++
		default:
			g.misread++
			g.explain(fmt.Sprintf("MISREAD as %c", shade), hole)
		}
	}
	if g.table.read(r); g.misread > misread && g.table.game.Moves() > moves {
		g.falseMoves++
	}
	g.last = r.Shades
}

func (g *filmedGame) believed(hole int) byte {
	if g.last == "" {
		return pegs.UnreadableHole
	}
	return g.last[hole]
}

func (g *filmedGame) Show(holes pegs.Holes, afterGap bool) {
	g.before, g.after = g.Film.Holes().Shades(), holes.Shades()
	g.Table.Show(holes, afterGap)
	for hole, truth := range []byte(g.Film.Holes().Shades()) {
		if g.believed(hole) != truth {
			g.explain("missed", hole)
		}
	}
}

// explain says what the follower makes of a spot, and saves the frame, for the first few faults of a game.
func (g *filmedGame) explain(fault string, hole int) {
	if g.kept++; *keep == "" || g.kept > 1 {
		return
	}
	name := fmt.Sprintf("%s-%d.jpg", g.name, g.watcher.now)
	fmt.Printf("%s: spot %d %s, going from %c to %c. %s\n", name, hole, fault, g.before[hole], g.after[hole], g.watcher.Status().Advice)
	if d := g.watcher.board.spots[hole].doubt; d != nil {
		fmt.Printf("    sight %.2v, crossing %v, expects %v, shade %c, %.12q\n", d.sight, d.crossing, d.expects, d.shade, d.reason)
	}
	if frame, isFrame := g.watcher.latest.picture.(*film.Frame); isFrame {
		expect.NoError(g.table, os.WriteFile(filepath.Join(*keep, name), frame.JPEG(), 0o600))
	}
}

func (s *score) play(t testing.TB, seed uint64, moves int) error {
	g, habits := newFilmedGame(t, seed), clumsy.Careless
	habits.MostMoves = moves
	report, err := clumsy.PlayCounters(g, seed, habits)
	if s.add(g, report); err != nil {
		s.wrongRecords++
		return fmt.Errorf("%s, with %d spots misread and %+v: %w", g.name, g.misread, g.Tally, err)
	}
	return nil
}

func (s *score) add(g *filmedGame, report clumsy.Report) {
	s.Report, s.Tally, s.games = s.Report.Plus(report), s.Tally.Plus(g.Tally), s.games+1
	s.misread, s.falseMoves, s.slips = s.misread+g.misread, s.falseMoves+g.falseMoves, s.slips+g.slips
	if g.watcher.sparse {
		s.sparse = s.sparse.Plus(g.Tally)
	}
}

func TestTheRecordIsWhatCarelessPlayersPlayedOnFilm(t *testing.T) {
	if testing.Short() {
		t.Skip("it films games")
	}
	var s score
	for seed := range uint64(4) {
		expect.NoError(t, s.play(t, seed, 12))
	}
	if s.Moves < 48 || s.misread > 0 || s.Missed > 0 {
		t.Errorf("%+v", s)
	}
}

// BenchmarkFilmedGames plays a new game in each turn. Run it with -benchtime 200x.
func BenchmarkFilmedGames(b *testing.B) {
	var scores [2]score
	for seed := *firstSeed; b.Loop(); seed++ {
		if err := scores[seed%2].play(b, seed, *mostMoves); err != nil {
			fmt.Println(err)
		}
	}
	for board, s := range scores {
		fmt.Printf("%v: %+v\n", film.Board(board), s)
	}
	all, helped := scores[0].Report.Plus(scores[1].Report), scores[0].Tally.Plus(scores[1].Tally)
	b.ReportMetric(float64(scores[0].wrongRecords+scores[1].wrongRecords), "wrong-records")
	b.ReportMetric(100*float64(all.Questions+helped.Nudges+helped.Overrules)/float64(all.Moves), "interruptions/100-moves")
}
