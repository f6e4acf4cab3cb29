package bridge

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// nearlyWon has each side one peg from a win, and Light to move.
const nearlyWon = "game: sixgods\nopposing: off\nsetup: light lyssa 5, dark grenth 5\n"

func TestHintsNeedEverybodysAgreementAndAreLogged(t *testing.T) {
	table, light, dark := seated(t, open(t, Config{Dir: t.TempDir()}), []byte(nearlyWon))
	refused := func(token, when string) {
		t.Helper()
		if _, err := table.Hint(t.Context(), token, AnyVersion); !errors.Is(err, ErrForbidden) {
			t.Errorf("a hint %s gave %v", when, err)
		}
	}
	refused(light, "unasked")
	view, err := table.AllowHints(light, true)
	if err != nil || !slices.Equal(view.Help.Awaiting, []string{"dark"}) {
		t.Fatalf("asking gave %+v, %v", view.Help, err)
	}
	refused(light, "before Dark agreed")
	_, err = table.AllowHints(dark, true)
	must(t, err)
	refused(dark, "out of turn")
	for range 2 {
		if view, err = table.Hint(t.Context(), light, 0); err != nil || view.Help.Hint.Move != "place light lyssa" || !view.Help.Hint.ForcedWin {
			t.Fatalf("it gave %+v, %v", view.Help, err)
		}
	}
	if log := table.View(dark).Log(0, 9); len(log) != 3 || !tellsTheHint(log[0].Note) {
		t.Errorf("the log is %+v", log)
	}
	traps := await(t, table, light, func(v View) bool { return v.Help.Traps != nil }).Help.Traps
	if others := table.View(dark).Help; len(traps) != 4 || others.Hint != nil || others.Traps != nil {
		t.Errorf("Light is warned of %v, and Dark has %+v", traps, others)
	}
	if view, err = table.AllowHints(dark, false); err != nil || view.Help != nil || table.View(light).Help != nil {
		t.Errorf("stopping them gave %+v, %v", view.Help, err)
	}
	refused(light, "after Dark stopped them")
}

func TestARequestedHintComesOnceTheTableAgrees(t *testing.T) {
	table, light, dark := seated(t, open(t, Config{Dir: t.TempDir()}), []byte(nearlyWon))
	must(t, table.RequestHint(t.Context(), light, AnyVersion))
	if help := table.View(light).Help; help.Hint != nil || len(help.Awaiting) != 1 {
		t.Fatalf("before Dark agreed, Light has %+v", help)
	}
	_, err := table.AllowHints(dark, true)
	must(t, err)
	hint := await(t, table, light, func(v View) bool { return v.Help.Hint != nil }).Help.Hint
	if view := table.View(dark); hint.Move != "place light lyssa" || view.Help.Hint != nil || !tellsTheHint(view.Log(0, 1)[0].Note) {
		t.Errorf("Light has %+v, and Dark %+v and the log %+v", hint, view.Help, view.Log(0, 9))
	}
}

func TestARequestForAHintLapsesWithARefusalOrAMove(t *testing.T) {
	mustChange := func(_ View, err error) { must(t, err) }
	for name, meanwhile := range map[string]func(table *Table, light, dark string){
		"refused": func(table *Table, light, dark string) {
			mustChange(table.AllowHints(dark, false))
			mustChange(table.AllowHints(light, true))
		},
		"moved on": func(table *Table, light, dark string) {
			mustChange(table.Move(light, "place light dwayna", AnyVersion))
			mustChange(table.Move(dark, "place dark dwayna", AnyVersion))
		},
	} {
		table, light, dark := seated(t, open(t, Config{Dir: t.TempDir()}), []byte(nearlyWon))
		must(t, table.RequestHint(t.Context(), light, AnyVersion))
		meanwhile(table, light, dark)
		mustChange(table.AllowHints(dark, true))
		// The search for traps is far longer than that for a win in one, and begins after it.
		if view := await(t, table, light, func(v View) bool { return v.Help.Traps != nil }); view.Help.Hint != nil {
			t.Errorf("%s, Light is still given %+v", name, view.Help.Hint)
		}
	}
}

func TestAHintInAGameWithSecretsIsTheSeatsAloneAndShowsNoHiddenMove(t *testing.T) {
	table, sun := startWith(t, open(t, Config{Dir: t.TempDir()}), Setup{Game: "goodvsbad"}, "sun")
	_, err := table.AllowHints(sun, true)
	must(t, err)
	moon, err := table.Sit("moon", Sitting{})
	must(t, err)
	if awaited := table.View(sun).Help.Awaiting; !slices.Equal(awaited, []string{"moon"}) {
		t.Errorf("with a newcomer, hints await %q", awaited)
	}
	_, err = table.AllowHints(moon, true)
	must(t, err)
	hinted, err := table.Hint(t.Context(), sun, AnyVersion)
	must(t, err)
	other := table.View(moon)
	if note := other.Log(0, 1)[0].Note; note != "Sun takes a hint." || other.Help.Hint != nil || !slices.Contains(hinted.Legal, hinted.Help.Hint.Move) {
		t.Errorf("Moon reads %q and %+v, and Sun %+v", note, other.Help, hinted.Help.Hint)
	}
	views := table.Watch(t.Context(), moon)
	<-views
	_, err = table.Move(sun, hinted.Help.Hint.Move, AnyVersion)
	must(t, err)
	_, err = table.AllowHints(sun, true)
	must(t, err)
	if hinted, err = table.Hint(t.Context(), sun, AnyVersion); err != nil || hinted.Help.Hint == nil || len(views) > 0 || len(table.View(moon).Log(0, 9)) != len(other.Log(0, 9)) {
		t.Fatalf("a hint after a hidden move gave %+v, %v, and Moon %d views and the log %+v", hinted.Help, err, len(views), table.View(moon).Log(0, 9))
	}
	_, err = table.Move(moon, other.Legal[0], AnyVersion)
	must(t, err)
	if after := table.View(sun); after.Version != hinted.Version || !reflect.DeepEqual(after.Help, hinted.Help) {
		t.Errorf("after a hidden move Sun has version %d and %+v", after.Version, after.Help)
	}
}

func TestAnAgreementToHintsLeavesWithItsMaker(t *testing.T) {
	table, light, dark := seated(t, open(t, Config{Dir: t.TempDir()}), []byte(nearlyWon))
	for _, takeOver := range []bool{true, false} {
		for _, token := range []string{light, dark} {
			_, err := table.AllowHints(token, true)
			must(t, err)
		}
		if !takeOver {
			must(t, table.Leave(dark, "dark"))
		}
		var err error
		if dark, err = table.Sit("dark", Sitting{TakeOver: takeOver}); err != nil || !slices.Equal(table.View(light).Help.Awaiting, []string{"dark"}) {
			t.Errorf("with takeOver %t, it gave %+v, %v", takeOver, table.View(light).Help, err)
		}
	}
}

func TestAReviewIsOfAGameThatIsOverAndFollowsItsEnding(t *testing.T) {
	table, light, dark := seated(t, open(t, Config{Dir: t.TempDir()}), []byte(nearlyWon+"place light dwayna"))
	if _, err := table.Review(t.Context()); !errors.Is(err, ErrConflict) || !strings.Contains(err.Error(), "once it is over") {
		t.Errorf("during the game it gave %v", err)
	}
	_, err := table.Move(dark, "place dark grenth", AnyVersion)
	must(t, err)
	if review, err := table.Review(t.Context()); err != nil || review.LostAt != 1 {
		t.Errorf("it gave %+v, %v", review, err)
	}
	_, err = table.Undo(dark, AnyVersion)
	must(t, err)
	_, err = table.Move(dark, "place dark dwayna", AnyVersion)
	must(t, err)
	_, err = table.Move(light, "place light lyssa", AnyVersion)
	must(t, err)
	if review, err := table.Review(t.Context()); err != nil || review.LostAt != 2 || !review.Positions[1].Missed {
		t.Errorf("with another ending it gave %+v, %v", review, err)
	}
}

// tellsTheHint reports whether a note gives Light's hint of Lyssa in the log's words, and not as notation.
func tellsTheHint(note string) bool {
	return strings.HasPrefix(note, "Light takes a hint. The coach suggests this move: “Light places") && strings.Contains(note, "Lyssa")
}
