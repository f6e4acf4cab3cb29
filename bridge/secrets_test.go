package bridge

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/engine"
)

// realm is a game of Gem Guardian with a phone in each seat.
type realm struct {
	*testing.T
	*Table
	bridge       *Bridge
	north, south string
}

func newRealm(t *testing.T) *realm {
	t.Helper()
	b := open(t, Config{Dir: t.TempDir()})
	table, err := b.Start(Setup{Game: "gemguardian"})
	if err != nil {
		t.Fatal(err)
	}
	r := &realm{T: t, Table: table, bridge: b}
	r.north, _ = table.Sit("north", Sitting{})
	r.south, _ = table.Sit("south", Sitting{})
	return r.plays(r.north, "hide bow")
}

func (r *realm) did(view View, err error) View {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
	return view
}

func (r *realm) plays(token string, moves ...string) *realm {
	r.Helper()
	for _, move := range moves {
		r.did(r.Move(token, move, AnyVersion))
	}
	return r
}

func TestABadFirstDieCannotBeThrownAwayByUndoingTheAttack(t *testing.T) {
	r := newRealm(t)
	r.plays(r.north, "roll 1 1", "roll 6", "move sword e17", "move axe f17", "end").plays(r.south, "roll 1 1", "roll 6", "move bow i7", "end")
	r.plays(r.north, "roll 1 1", "roll 6", "move sword g11", "move axe h11", "end").plays(r.south, "roll 1 1", "roll 3", "move bow i10", "end")
	r.plays(r.north, "roll 1 1", "roll 1", "attack bow with axe").did(r.Throw(r.north, dice.White, []int{1}, AnyVersion))
	if view := r.did(r.Undo(r.north, AnyVersion)); view.UndoAskedBy != "north" || len(view.Gathered) != 1 {
		t.Errorf("the undo was asked by %q, and left the dice %v", view.UndoAskedBy, view.Gathered)
	}
}

func TestOnePlayerCannotEndAGameReadItsSecretsAndResumeIt(t *testing.T) {
	r := newRealm(t)
	r.plays(r.south, "abandon")
	if view := r.did(r.Undo(r.south, AnyVersion)); view.UndoAskedBy != "south" || !strings.Contains(view.Log(0, 1)[0].Note, "showed every secret") {
		t.Errorf("North is not asked, or not warned: %+v", view.Log(0, 1))
	}
	second, err := r.Sit("north", Sitting{TakeOver: true})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := r.Consent(second, true); err == nil || !strings.Contains(err.Error(), "the ending stands") {
		t.Errorf("consent from the taken seat gave %v", err)
	}
}

func TestTheCauldronsNextThrowWaitsForACorrectionToBeAgreed(t *testing.T) {
	r := newRealm(t)
	misread := r.did(r.Throw(r.north, dice.Black, []int{1, 2}, AnyVersion)).LastRoll
	if _, err := r.bridge.Correct(r.north, misread.Number, []int{1, 3}); err != nil {
		t.Fatal(err)
	}
	r.did(View{}, r.inner().HearRoll(wire.Roll{Colour: dice.White, Faces: []int{4}}, store.DeviceEvent{Serial: "C1"}))
	view := r.did(r.Consent(r.south, true))
	if view.Question == nil || !strings.Contains(view.Question.Text, "showed 4") {
		t.Fatalf("the throw is not offered: %+v", view.Question)
	}
	r.did(r.Answer(r.north, view.Question.ID, 0))
	if record, _ := r.plays(r.north, "abandon").Record(); !strings.Contains(record, "roll 1 3\nroll 4\n") {
		t.Errorf("the record is\n%s", record)
	}
}

// seatedAt imports a game, and gives a token for each seat.
func seatedAt(t *testing.T, game *engine.Game) (*realm, map[string]string) {
	t.Helper()
	b := open(t, Config{Dir: t.TempDir()})
	table, err := b.Import([]byte(game.Record()))
	r, tokens := &realm{T: t, Table: table, bridge: b}, map[string]string{}
	r.did(View{}, err)
	for _, seat := range game.Seats() {
		tokens[seat], err = table.Sit(seat, Sitting{})
		r.did(View{}, err)
	}
	return r, tokens
}

func threePlayers(t *testing.T) (start, end *engine.Game) {
	t.Helper()
	start, _ = engine.Start("goodvsbad", map[string]string{"players": "3"})
	end, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		t.Fatal(err)
	}
	return start, end
}

func TestTheMoveThatEndsAGameAndShowsEveryHandNeedsConsentToUndo(t *testing.T) {
	start, _ := threePlayers(t)
	for seed := range uint64(20) {
		end, _ := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(seed, 1)))
		if last := end.LastMove(engine.Referee); slices.Contains(end.Seats(), last.Seat) {
			r, tokens := seatedAt(t, end)
			if view := r.did(r.Undo(tokens[last.Seat], AnyVersion)); view.UndoAskedBy != last.Seat {
				t.Errorf("%q was taken back unasked", last.Text)
			}
			return
		}
	}
	t.Error("no game was ended by a player's move")
}

func TestTheLastPlayersSecretPurchasesOutlastAnothersUndo(t *testing.T) {
	start, _ := threePlayers(t)
	r, tokens := seatedAt(t, start)
	r.plays(tokens["sun"], "keep").plays(tokens["moon"], "keep").plays(tokens["star"], "buy might", "buy might")
	r.did(r.Undo(tokens["moon"], AnyVersion))
	r.did(r.Consent(tokens["sun"], true))
	if record, _ := r.plays(tokens["sun"], "abandon").Record(); !strings.HasSuffix(record, "sun keep\nstar buy might\nstar buy might\nabandon\n") {
		t.Errorf("the record is\n%s", record)
	}
}

func TestDiceSoFarOutlastABystandersResignationAndOnlyTheirThrowerCanAgreeToChangeThem(t *testing.T) {
	_, game := threePlayers(t)
	isWanted := func(roll *engine.Dice) bool { return roll != nil && roll.Count > 2 && roll.Why == "for the Encounter" }
	for ; !isWanted(game.View(engine.Spectator).Dice); game = game.After(game.Moves() - 1) {
		if game.Moves() == 0 {
			t.Fatal("the game has no Encounter of three dice")
		}
	}
	r, tokens := seatedAt(t, game)
	thrower := game.View(engine.Spectator).Dice.Seat
	others := slices.DeleteFunc(game.Seats(), func(seat string) bool { return seat == thrower })
	sixes := r.did(r.Throw(tokens[thrower], dice.Black, []int{6, 6}, AnyVersion)).LastRoll
	_, err := r.bridge.Disown(tokens[others[0]], sixes.Number)
	r.did(View{}, err)
	if _, err := r.Consent(tokens[others[1]], true); err == nil {
		t.Error("two players disowned a third's throw")
	}
	if view := r.did(r.Move(tokens[others[0]], "resign", AnyVersion)); len(view.Gathered) == 0 {
		t.Error("the sixes were lost")
	}
}
