package bridge

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func coachIn(seats ...string) map[string]engine.Strength {
	coached := map[string]engine.Strength{}
	for _, seat := range seats {
		coached[seat] = engine.Gentle
	}
	return coached
}

// playAWhile makes a seat's moves and rolls as they come, and stops at one of its own.
func playAWhile(t *testing.T, b *Bridge, table *Table, token, seat string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for view := await(t, table, token, waitsFor(seat)); view.ToMove != nil && view.Version < toolbox.Repeats(120, 40); view = await(t, table, token, waitsFor(seat)) {
		move := "roll"
		if suggestion, err := engine.Suggest(t.Context(), storedGame(t, b, table.ID()), engine.Asking{Seat: seat, Strength: engine.Gentle, Random: random}); err == nil {
			move = suggestion.Move
		}
		_, err := table.Move(token, move, AnyVersion)
		must(t, err)
	}
}

func TestTheCoachPlaysEveryGameThatHasAPlayerAndItsMovesAreKept(t *testing.T) {
	for _, info := range engine.Games() {
		start, err := engine.Start(info.ID, nil)
		must(t, err)
		dir, mine := t.TempDir(), start.Seats()[0]
		b, setup := open(t, Config{Dir: dir}), Setup{Game: info.ID, Coach: coachIn(start.Seats()[1:]...)}
		// A pause takes real seconds.
		if _, pauses := start.Options()["pause"]; pauses && testing.Short() {
			setup.Options = map[string]string{"pause": "0"}
		}
		if !info.Searched && !info.Purposeful {
			if _, err := b.Start(setup); !errors.Is(err, ErrInvalid) {
				t.Errorf("%s has no coach, and gave %v", info.ID, err)
			}
			continue
		}
		table, token := startWith(t, b, setup, mine)
		playAWhile(t, b, table, token, mine)
		was := storedGame(t, b, table.ID()).Record()
		must(t, b.Close())
		coached := 0
		for _, entry := range table.View(token).Log(0, 1000) {
			if entry.Source == history.FromCoach {
				coached++
			}
			if entry.Move == nil || entry.Source == history.FromCoach && entry.Move.Seat == mine || entry.Source == history.FromPhone && entry.Move.Seat != mine {
				t.Fatalf("%s: the log has %+v", info.ID, entry)
			}
		}
		again, err := open(t, Config{Dir: dir}, slowCoach).Table(table.ID())
		must(t, err)
		if before, after := table.View(token), again.View(token); coached < 2 || after.Version != before.Version || after.Prompt != before.Prompt {
			t.Errorf("%s: the coach made %d moves, and the game reopened at %q, from\n%s", info.ID, coached, after.Prompt, was)
		}
	}
}

func TestMovesGoOnWhileTheCoachIsToMoveAndItGoesOnAfterARestart(t *testing.T) {
	dir := t.TempDir()
	b := open(t, Config{Dir: dir}, slowCoach)
	table, token := startWith(t, b, Setup{Game: "sixgods", Coach: coachIn("dark")}, "light")
	for _, move := range []string{"place light lyssa", "undo", "place light grenth"} {
		var err error
		if move == "undo" {
			_, err = table.Undo(token, AnyVersion)
		} else {
			_, err = table.Move(token, move, AnyVersion)
		}
		must(t, err)
	}
	if _, err := table.Move(token, "place dark lyssa", AnyVersion); !errors.Is(err, ErrForbidden) {
		t.Errorf("moving for the coach gave %v", err)
	}
	table = reopened(t, b, dir, table.ID())
	if view := await(t, table, token, waitsFor("light")); view.Last.Number != 2 || view.Last.Seat != "dark" || view.Seats[1].Name != "Coach" {
		t.Errorf("it went on with %+v, at %+v", view.Last, view.Seats)
	}
}

func TestAnUndoTakesBackTheCoachsAnswerToo(t *testing.T) {
	setup := Setup{Game: "sixgods", Options: map[string]string{"first": "dark"}, Coach: coachIn("dark"), Consent: true}
	table, token := startWith(t, open(t, Config{Dir: t.TempDir()}), setup, "light")
	opening := await(t, table, token, waitsFor("light")).Last.Text
	if _, err := table.Undo(token, AnyVersion); !errors.Is(err, ErrConflict) {
		t.Errorf("taking back the coach's opening gave %v", err)
	}
	_, err := table.Move(token, "place light lyssa", AnyVersion)
	must(t, err)
	await(t, table, token, waitsFor("light"))
	view, err := table.Undo(token, AnyVersion)
	if err != nil || view.Last.Number != 1 || view.Last.Text != opening || view.UndoAskedBy != "" {
		t.Errorf("it gave %+v, %v", view, err)
	}
}

func holeFor(view View, spot pegs.Spot, peg byte) int {
	first := int(spot.Domain) * pegs.HolesPerDomain
	return first + strings.IndexByte(view.Devices[0].Holes[first:], peg)
}

func doChores(t *testing.T, table *Table, chores ...string) {
	t.Helper()
	for _, text := range chores {
		if chore := pegs.MustMove(text); chore.Verb == pegs.Place {
			must(t, table.SetHole(holeFor(table.View(""), chore.Spot, pegs.EmptyHole), string(chore.Piece.Letter())))
		} else {
			must(t, table.SetHole(holeFor(table.View(""), chore.Spot, chore.Piece.Letter()), "."))
		}
	}
}

func TestNoPegOrButtonMovesForTheCoach(t *testing.T) {
	dir := t.TempDir()
	b := open(t, Config{Dir: dir}, slowCoach)
	table, token := startWith(t, b, Setup{Game: "sixgods", Virtual: true, Coach: coachIn("dark")}, "light")
	doChores(t, table, "place light lyssa", "place dark grenth")
	must(t, table.Press(true))
	if view := table.View(token); view.Version != 1 || !strings.Contains(view.Warning, "while the coach was to move") || strings.Contains(view.Devices[0].Lights, "p") {
		t.Errorf("a dark peg gave %+v", view)
	}
	doChores(t, table, "remove dark grenth")
	table = reopened(t, b, dir, table.ID())
	view := await(t, table, token, waitsFor("light"))
	if !slices.Equal(view.Chores, []string{view.Last.Text}) || strings.Count(view.Devices[0].Lights, "a") != 1 {
		t.Fatalf("the coach played %q, and the table shows %q and %s", view.Last.Text, view.Chores, view.Devices[0].Lights)
	}
	doChores(t, table, view.Last.Text, strings.Replace(view.Last.Text, "place", "remove", 1))
	if after := table.View(token); after.Version != 2 || after.Question != nil || !strings.Contains(after.Warning, "Put it back") {
		t.Errorf("pulling the coach's peg gave %+v", after)
	}
}

func TestWholeGamesOnTheBoardAgainstTheCoachAreRecordedAsPlayed(t *testing.T) {
	b := open(t, Config{Dir: t.TempDir()})
	for seed := range toolbox.Repeats[uint64](5, 2) {
		table, token := startWith(t, b, Setup{Game: "sixgods", Virtual: true, Coach: coachIn("dark")}, "light")
		random, played := rand.New(rand.NewPCG(seed, 3)), []string{}
		ready := func(v View) bool { return waitsFor("light")(v) || len(v.Chores) > 0 }
		for view := table.View(token); view.ToMove != nil; view = await(t, table, token, ready) {
			if len(view.Chores) > 0 {
				doChores(t, table, view.Chores[0])
				continue
			}
			move := view.Legal[random.IntN(len(view.Legal))]
			if played = append(played, move); pegs.MustMove(move).Verb.Sign() != 0 {
				doChores(t, table, move)
			}
			if table.View(token).Version == view.Version {
				_, err := table.Move(token, move, view.Version)
				must(t, err)
			}
		}
		var recorded []string
		for _, entry := range slices.Backward(table.View(token).Log(0, 1000)) {
			if entry.Move == nil || (entry.Source == history.FromCoach) != (entry.Move.Seat == "dark") {
				t.Fatalf("seed %d: the log has %+v", seed, entry)
			} else if entry.Move.Seat == "light" {
				recorded = append(recorded, entry.Move.Text)
			}
		}
		if !slices.Equal(recorded, played) {
			t.Errorf("seed %d: Light played %q, and the record has %q", seed, played, recorded)
		}
	}
}

func TestTheCoachTakesOnlyFreeSeatsAndNotAllOfThem(t *testing.T) {
	b := open(t, Config{Dir: t.TempDir()})
	for _, coached := range []map[string]engine.Strength{coachIn("light", "dark"), coachIn("grey"), {"dark": "cruel"}, {"dark": ""}} {
		if _, err := b.Start(Setup{Game: "sixgods", Coach: coached}); !errors.Is(err, ErrInvalid) || errors.Is(err, ErrNotFound) {
			t.Errorf("%v gave %v", coached, err)
		}
	}
	table, token := startWith(t, b, Setup{Game: "sixgods"}, "light")
	if mine, keyed := table.SeatCoach(token, "light", engine.Steady), table.SeatCoach(b.Key(), "dark", engine.Steady); !errors.Is(mine, ErrConflict) || !errors.Is(keyed, ErrForbidden) {
		t.Errorf("a held seat gave %v, and the table key %v", mine, keyed)
	}
	bea, err := table.Sit("dark", Sitting{Name: "Bea"})
	must(t, errors.Join(err, table.Leave(bea, "dark"), table.SeatCoach(token, "dark", engine.Steady)))
	if name := table.View(token).Seats[1].Name; name != "Coach" {
		t.Errorf("the coach plays as %s", name)
	}
	if _, err := table.Sit("dark", Sitting{}); !errors.Is(err, ErrConflict) {
		t.Errorf("sitting in the coach's seat gave %v", err)
	}
	friend, err := table.Sit("dark", Sitting{TakeOver: true})
	if got := table.View(friend).Seats[1]; err != nil || got != (Seat{Seat: "dark", Name: "Dark", Taken: true, Yours: true}) {
		t.Errorf("taking it over gave %+v, %v", got, err)
	}
}

func TestTheCoachsSecretsCannotBeHadByTakingItsSeat(t *testing.T) {
	table, token := startWith(t, open(t, Config{Dir: t.TempDir()}), Setup{Game: "gemguardian", Coach: coachIn("north")}, "south")
	await(t, table, token, func(v View) bool { return !slices.Contains(v.Waiting, "north") })
	_, err := table.Sit("north", Sitting{TakeOver: true, Token: token})
	must(t, err)
	if err := table.SettleClaim(token, table.View(token).Claim.Tag, true); !errors.Is(err, ErrForbidden) || table.View(token).Seats[0].Yours {
		t.Errorf("agreeing to its own claim gave %v", err)
	}
}

// inBattle has Light's attack thrown, and Dark's defence to come.
func inBattle(t *testing.T, b *Bridge) (*Table, string) {
	t.Helper()
	table, err := b.Import(skirmish(t, "attack ford from mill"))
	must(t, err)
	light, err := table.Sit("light", Sitting{})
	must(t, err)
	_, err = table.Move(light, "roll 1 1 1", AnyVersion)
	must(t, err)
	return table, light
}

func TestOnlyTheAppThrowsForTheCoachAndAPersonsThrowIsKept(t *testing.T) {
	dir := t.TempDir()
	b := open(t, Config{Dir: dir}, slowCoach)
	table, light := inBattle(t, b)
	must(t, table.SeatCoach(light, "dark", engine.Steady))
	if _, err := table.Move(light, "roll 1", AnyVersion); !errors.Is(err, ErrForbidden) {
		t.Errorf("typing the coach's roll gave %v", err)
	}
	thrown, err := table.Throw(light, dice.White, []int{5}, AnyVersion)
	if err != nil || thrown.Dice.Seat != "dark" || !thrown.EarlyRoll || thrown.Question != nil {
		t.Fatalf("a throw gave %+v, %v", thrown, err)
	}
	table = reopened(t, b, dir, table.ID())
	if view := await(t, table, light, waitsFor("light")); view.LastRoll.Source != dice.FromApp || view.Question == nil || !strings.Contains(view.Question.Text, "showed 5") {
		t.Errorf("after the coach's roll of %+v, the question is %+v", view.LastRoll, view.Question)
	}
}

func TestAThrowCanBeCorrectedAfterTheCoachHasAnsweredIt(t *testing.T) {
	b := open(t, Config{Dir: t.TempDir()})
	table, light := inBattle(t, b)
	mine := table.View(light).LastRoll
	must(t, table.SeatCoach(light, "dark", engine.Steady))
	await(t, table, light, waitsFor("light"))
	if _, err := b.Correct(light, mine.Number, slices.Repeat([]int{6}, len(mine.Faces))); err != nil || !strings.Contains(storedGame(t, b, table.ID()).Record(), "roll 1 1 6") {
		t.Errorf("it gave %v, and the record\n%s", err, storedGame(t, b, table.ID()).Record())
	}
}

func TestTheCoachAbandonsAGameWithNobodyLeftAndOneUndoBringsThePersonBack(t *testing.T) {
	setup := Setup{Game: "goodvsbad", Options: map[string]string{"players": "3"}, Coach: coachIn("moon", "star")}
	table, token := startWith(t, open(t, Config{Dir: t.TempDir()}), setup, "sun")
	_, err := table.Move(token, "resign", AnyVersion)
	must(t, err)
	await(t, table, token, func(v View) bool { return v.ToMove == nil })
	if view, err := table.Undo(token, AnyVersion); err != nil || view.Left != nil || !slices.Contains(view.Waiting, "sun") {
		t.Errorf("it gave %+v, %v", view.View, err)
	}
}
