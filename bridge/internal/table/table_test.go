package table

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/bridge/internal/random"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// The tests of package bridge play whole games through this one. These need its insides, or a store that misbehaves.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, stored store.Store) *Tables {
	t.Helper()
	log := slog.New(slog.DiscardHandler)
	register, err := damage.Open(stored, log, func() {})
	must(t, err)
	ts := New(Config{
		Store: stored, Damage: register, Log: log, Key: "key", Scheduler: coaching.NewScheduler(coaching.UsualTiming(), log),
		Roller: dice.Roller{Number: stored.NumberRoll, Now: time.Now, Chance: random.Unguessable()}, Saved: func(int64) {}, Changed: func() {},
	})
	t.Cleanup(ts.Scheduler.Close)
	t.Cleanup(ts.Close)
	return ts
}

// seated imports a game, and returns a token for each seat.
func seated(t *testing.T, ts *Tables, record string) (*Table, map[string]string) {
	t.Helper()
	table, err := ts.Import([]byte(record))
	must(t, err)
	tokens := map[string]string{}
	for _, seat := range table.View("").Seats {
		tokens[seat.Seat], err = table.Sit(seat.Seat, seating.Sitting{})
		must(t, err)
	}
	return table, tokens
}

// spiedStore calls a function before each save, which may refuse it.
type spiedStore struct {
	store.Store
	beforeSave atomic.Pointer[func(store.Change) error]
}

func (s *spiedStore) onSave(spy func(store.Change) error) { s.beforeSave.Store(&spy) }

func (s *spiedStore) Save(change store.Change) error {
	if spy := s.beforeSave.Load(); spy != nil {
		if err := (*spy)(change); err != nil {
			return err
		}
	}
	return s.Store.Save(change)
}

func TestAChangeThatChangesNothingIsNeitherSavedNorSent(t *testing.T) {
	stored := &spiedStore{Store: store.NewMemory()}
	ts := open(t, stored)
	table, tokens := seated(t, ts, "game: sixgods\nresign light")
	light := tokens["light"]
	must(t, errors.Join(table.Speak(light, true), table.Rename(light, "light", "Ada")))
	ts.retireIdle()
	views := table.Watch(t.Context(), light)
	stored.onSave(func(store.Change) error { return errors.New("it was saved") })
	must(t, errors.Join(table.Speak(light, true), table.Speak(tokens["dark"], false), table.Rename(light, "light", "Ada"), table.ForgetBoard()))
	if len(views) != 1 {
		t.Errorf("the watcher has %d views", len(views))
	}
}

func TestSittingAgainLeavesAGamesTimeAsItWas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stored := store.NewMemory()
		table, tokens := seated(t, open(t, stored), "game: sixgods\nresign light")
		ended := time.Now()
		time.Sleep(time.Hour)
		_, err := table.Sit("light", seating.Sitting{Token: tokens["light"]})
		must(t, err)
		if row, _, err := stored.Load(table.ID()); err != nil || !row.Updated.Equal(ended) {
			t.Errorf("it ended at %v, and was updated at %v: %v", ended, row.Updated, err)
		}
	})
}

func TestAPanicCostsOnlyTheChangeThatCausedItAndTellsNothingOfItsCause(t *testing.T) {
	table, tokens := seated(t, open(t, store.NewMemory()), "game: sixgods")
	err := table.update(func(d *draft) error {
		must(t, d.play(history.Move("place light lyssa", history.FromPhone)))
		panic("the gem is in the lake")
	})
	if !errors.Is(err, panics.ErrCaught) || strings.Contains(err.Error(), "lake") {
		t.Errorf("it gave %v", err)
	}
	_, err = table.Move(tokens["light"], "place grenth", 0)
	must(t, err)
}

func TestAViewThatPanicsIsNotSentAndEndsNothing(t *testing.T) {
	table, tokens := seated(t, open(t, store.NewMemory()), "game: sixgods")
	views, sound := table.Watch(t.Context(), tokens["light"]), table.now().log
	<-views
	// No view can be made of a log that has no game.
	for _, log := range []history.Log{{}, sound} {
		must(t, table.show(func(s *snapshot) error {
			s.log = log
			return nil
		}))
		table.writer.Load().prepareViews(table.now())
	}
	if len(views) != 1 {
		t.Errorf("the watcher has %d views", len(views))
	}
}

// paused returns a game of Good Vs Bad that has just come to a pause.
func paused(t *testing.T, ts *Tables) *Table {
	t.Helper()
	start, err := engine.Start("goodvsbad", nil)
	must(t, err)
	end, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 1)))
	must(t, err)
	moves := 1
	for end.After(moves).EndPause() == "" {
		moves++
	}
	table, _ := seated(t, ts, end.After(moves).Record())
	return table
}

func TestAPauseEndsAtItsNextTryAfterAPanicOrAFailedSave(t *testing.T) {
	for _, fail := range []func() error{func() error { panic("a fault") }, func() error { return errors.New("the disk is full") }} {
		synctest.Test(t, func(t *testing.T) {
			stored := &spiedStore{Store: store.NewMemory()}
			ts := open(t, stored)
			table, tries := paused(t, ts), 0
			stored.onSave(func(store.Change) error {
				if tries++; tries == 1 {
					return fail()
				}
				return nil
			})
			ts.retireIdle()
			began, views := time.Now(), table.Watch(t.Context(), "")
			pause := time.Duration((<-views).Pause) * time.Second
			if ended := (<-views).Log(0, 9); time.Since(began) != 2*pause || !slices.ContainsFunc(ended, func(e history.LogEntry) bool { return e.Source == history.FromClock }) {
				t.Errorf("a pause of %v ended after %v, with the log %+v", pause, time.Since(began), ended)
			}
		})
	}
}

func TestCloseWaitsForASaveAndThenNothingIsSaved(t *testing.T) {
	stored := &spiedStore{Store: store.NewMemory()}
	ts := open(t, stored)
	table, tokens := seated(t, ts, "game: sixgods")
	saving, closed, moved := make(chan struct{}), make(chan int), make(chan error)
	stored.onSave(func(store.Change) error {
		close(saving)
		for !ts.closed.Load() {
			runtime.Gosched()
		}
		return nil
	})
	go func() {
		_, err := table.Move(tokens["light"], "place grenth", 0)
		moved <- err
	}()
	<-saving
	go func() {
		ts.Close()
		closed <- table.View("").Version
	}()
	if version, err := <-closed, <-moved; version != 1 || err != nil {
		t.Errorf("it closed at version %d, and the move gave %v", version, err)
	}
	_, moveErr := table.Move(tokens["dark"], "place kormir", 1)
	if _, startErr := ts.Start(Setup{Game: "sixgods"}); !errors.Is(moveErr, refusal.ErrStorage) || !errors.Is(startErr, refusal.ErrStorage) {
		t.Errorf("afterwards a move gave %v, and a new game %v", moveErr, startErr)
	}
}

func TestCloseStopsAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ts := open(t, store.NewMemory())
		table := paused(t, ts)
		ts.Close()
		if time.Sleep(time.Hour); table.View("").Pause == 0 || table.writer.Load().pause.timer != nil {
			t.Error("the pause ended, or is still being timed")
		}
	})
}

func TestAFaultInTheReaderTurnsTheBoardIntoChores(t *testing.T) {
	table, err := open(t, store.NewMemory()).Start(Setup{Game: "sixgods", Virtual: true})
	must(t, err)
	err = table.update(func(d *draft) error {
		holes := d.reader.Holes.With(0, 'g')
		d.reader = reader.State{Holes: "too short"}
		return d.readBoard(holes, false)
	})
	if view := table.View(""); err != nil || len(view.Chores) != 1 || !strings.Contains(view.Log(0, 1)[0].Note, "could not follow the pegs") {
		t.Errorf("it gave %+v, %v", view, err)
	}
}

// No game has both a board and dice yet, so this gives a dice game a board's question.
func TestTheBoardsQuestionAndTheDicesNeverShareAnID(t *testing.T) {
	table, tokens := seated(t, open(t, store.NewMemory()), "game: spellbook")
	table.info.PegBoard = true
	north := tokens["north"]
	_, err := table.Throw(north, dice.White, []int{6}, seating.AnyVersion)
	must(t, err)
	for _, move := range []string{"roll 2 5", "travel"} {
		_, err = table.Move(north, move, seating.AnyVersion)
		must(t, err)
	}
	offer := table.View("").Question
	must(t, table.show(func(s *snapshot) error {
		s.reader.Question = &reader.Question{ID: int(s.dice.Early[0].Number)}
		return nil
	}))
	boards := table.View("").Question
	if _, err := table.Answer(north, boards.ID, 0); boards.ID == offer.ID || !errors.Is(err, refusal.ErrInvalid) || table.View("").Last.Text != "travel" {
		t.Fatalf("answering the board's question %d gave %v, and the move %q", boards.ID, err, table.View("").Last.Text)
	}
	if view, err := table.Answer(north, offer.ID, 0); err != nil || view.Last.Text != "roll 6" {
		t.Errorf("answering the dice's question gave %+v, %v", view.Last, err)
	}
}

func TestFreeTextOptionsAreWithheldWhileAGameHasSecrets(t *testing.T) {
	game, err := engine.Start("sixgods", map[string]string{"setup": "light lyssa 1"})
	must(t, err)
	info, _ := engine.Lookup("sixgods")
	open := optionsShown(info, game)
	info.Secrets = true
	secret := optionsShown(info, game)
	if _, shown := secret["setup"]; shown || secret["first"] != "light" || open["setup"] == "" {
		t.Errorf("an open game shows %v, and one with secrets %v", open, secret)
	}
}

func TestAttachingADeviceThatTheGameAlreadyNamesIsStillSaved(t *testing.T) {
	stored := store.NewMemory()
	table, _ := seated(t, open(t, stored), "game: sixgods")
	// So a device leaves a game that cannot be opened.
	must(t, errors.Join(table.Attach("board", "B1"), stored.Save(store.Change{Detach: "B1"}), table.Attach("board", "B1")))
	if attached, err := stored.Attachments(); err != nil || attached["B1"] != table.ID() {
		t.Errorf("the attachments are %v: %v", attached, err)
	}
}

func TestAChangeThatCannotBeShownToItsMakerIsNotSaved(t *testing.T) {
	table, tokens := seated(t, open(t, store.NewMemory()), "game: spellbook")
	_, err := table.asPlayer(tokens["north"], 0, func(d *draft, _ seating.Holder) error {
		// Only a view needs the tables, so only making one panics.
		d.identity = &identity{id: d.id, info: d.info}
		return d.record(history.Move("roll 1 1", history.FromPhone))
	})
	if !errors.Is(err, panics.ErrCaught) || table.View("").Version != 0 {
		t.Errorf("it gave %v, at version %d", err, table.View("").Version)
	}
}
