package history

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begun(t *testing.T, game string) Log {
	t.Helper()
	start, err := engine.Start(game, nil)
	must(t, err)
	info, err := engine.Lookup(game)
	must(t, err)
	return Begin(start, info.Secrets, time.Time{})
}

func with(t *testing.T, log Log, steps ...Step) Log {
	t.Helper()
	for _, step := range steps {
		var err error
		log, _, err = log.Add(step, time.Time{})
		must(t, err)
	}
	return log
}

func latest(log Log, viewer string) LogEntry { return log.Page(viewer, 0, 1, nil)[0] }

func TestImportedMovesAreLoggedAsPlayedOnesAre(t *testing.T) {
	start, err := engine.Start("goodvsbad", map[string]string{"pause": "0"})
	must(t, err)
	game, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 1)))
	must(t, err)
	game = game.After(80)
	imported, played := Begin(game, true, time.Time{}), Begin(start, true, time.Time{})
	for moves := range game.Moves() {
		played = with(t, played, Move(game.After(moves+1).LastMove(engine.Referee).Text, FromPhone))
	}
	if !reflect.DeepEqual(imported.versions, played.versions) || played.Version(engine.Spectator) == game.Moves() {
		t.Fatalf("the versions are %v and %v, and some moves must be hidden", imported.versions, played.versions)
	}
	for one, other := imported.last, played.last; one != nil || other != nil; one, other = one.previous(), other.previous() {
		for viewer := range played.versions {
			if one.placeFor(viewer) != other.placeFor(viewer) || one.game.Moves() != other.game.Moves() {
				t.Fatalf("the logs differ for %q at move %d", viewer, other.place)
			}
		}
	}
}

func TestAHiddenMoveAndItsUndoLeaveNoTraceForOthers(t *testing.T) {
	before := begun(t, "goodvsbad")
	after := with(t, before, Move("sun buy might", FromPhone))
	undone := with(t, after, after.TakeBack("sun", 0)...)
	for _, log := range []Log{after, undone} {
		if log.Version("moon") != 0 || log.Length("moon") != 0 || len(log.Page("moon", 0, 9, nil)) != 0 || log.MovedOn() || log.BeforeUndo("moon") != nil {
			t.Errorf("Moon is at version %d, with the log %+v", log.Version("moon"), log.Page("moon", 0, 9, nil))
		}
	}
	if page := undone.Page("sun", 0, 9, nil); undone.Version("sun") != 2 || len(page) != 2 || !page[1].Undone || page[1].Aloud != "" {
		t.Errorf("Sun is at version %d, with the log %+v", undone.Version("sun"), page)
	}
}

func TestANoticeIsStoredAsFactsAndWordedWhenShown(t *testing.T) {
	log, err := begun(t, "sixgods").Named(map[string]string{"light": "Ada"})
	must(t, err)
	log, entry, err := log.Add(log.About("light", HintsStopped).Step(), time.Time{})
	must(t, err)
	if entry.Text != `{"what":"hints-stopped","seat":"light","name":"Ada"}` || latest(log, "").Note != "Ada would rather play without hints." || log.Version("") != 0 {
		t.Errorf("it is stored as %s, and shown as %q", entry.Text, latest(log, "").Note)
	}
}

// These are stored, so each must keep its spelling and have a sentence of its own.
func TestEveryStoredNoticeHasItsOwnSentence(t *testing.T) {
	worded := map[string]string{Notice{}.Sentence(): "an unknown notice"}
	for what := range strings.FieldsSeq(`teammate-joined seat-claimed seat-taken-over seat-kept coach-seated coach-gave-up hints-asked hints-agreed
		hints-stopped hint-taken undo-refused secrets-were-shown correction-refused throw-corrected throw-disowned device-refused board-not-followed`) {
		facts, err := json.Marshal(map[string]any{"what": what, "name": "Ada", "was": []int{1, 2}, "faces": []int{1, 3}})
		must(t, err)
		sentence := noticeIn(string(facts)).Sentence()
		if other, taken := worded[sentence]; taken {
			t.Errorf("%s reads as %s does: %s", what, other, sentence)
		}
		worded[sentence] = what
	}
}

func TestOldAndUnknownNoticesStillShow(t *testing.T) {
	for want, entry := range map[string]store.Entry{
		"A teammate joins Ada.": {Number: 1, Kind: "note", Text: "A teammate joins Ada."},
		"Something was noted here that only a newer Pegwarden can show.": {Number: 1, Kind: "notice", Text: `{"what": "tea-served"}`},
	} {
		log, err := begun(t, "sixgods").Replay(entry)
		if must(t, err); latest(log, "").Note != want {
			t.Errorf("%+v is shown as %q", entry, latest(log, "").Note)
		}
	}
}

func TestARestartKeepsThePlayersNames(t *testing.T) {
	log, err := begun(t, "sixgods").Named(map[string]string{"dark": "Bea"})
	must(t, err)
	start, err := log.Game().Restart(map[string]string{"setup": "light lyssa 1"})
	must(t, err)
	if game := with(t, log, Restart(start)).Game(); game.Name("dark") != "Bea" || game.Options()["setup"] == "" {
		t.Errorf("the game is\n%s", game.Record())
	}
}

func TestWordsThatAreKeptFollowTheViewerAndTheNames(t *testing.T) {
	log := with(t, begun(t, "gemguardian"), Move("hide bow", FromPhone))
	latest(log, "north").Move.Events[0].Text = "changed by a caller"
	if own, other := latest(log, "north").Move, latest(log, "south").Move; own.Text != "hide bow" || other.Text != "" || !strings.Contains(own.Events[0].Text, "North") {
		t.Errorf("North is told %+v, and South %+v", own, other)
	}
	log, err := log.Named(map[string]string{"north": "Ada"})
	if must(t, err); !strings.Contains(latest(log, "north").Move.Events[0].Text, "Ada") {
		t.Errorf("with a name, North is told %+v", latest(log, "north").Move)
	}
	first := log.last
	for range recentEntries {
		log = with(t, log, log.About("north", HintsAsked).Step())
	}
	if log.Page("north", 0, 99, nil); first.words.Load() != nil {
		t.Error("an old entry still has its words")
	}
}
