package bridge

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/engine"
)

func TestAClosedBridgeRefusesEveryChangeAndCanStillBeLookedAt(t *testing.T) {
	b := open(t, Config{Dir: t.TempDir()}, slowCoach)
	table, token := startWith(t, b, Setup{Game: "sixgods", Virtual: true, Coach: map[string]engine.Strength{"dark": engine.Ruthless}}, "light")
	_, err := table.Move(token, "place lyssa", 0)
	must(t, err)
	must(t, b.Close())
	errorOf := func(_ any, err error) error { return err }
	for _, err := range []error{
		errorOf(table.Undo(token, AnyVersion)), table.Speak(token, true), table.SetHole(0, "g"),
		errorOf(b.Start(Setup{Game: "sixgods"})), errorOf(b.Throw(dice.White, nil)),
	} {
		refused(t, err, ErrStorage, "Nothing was changed")
	}
	if view := table.View(token); view.Version != 1 {
		t.Errorf("the game is at version %d", view.Version)
	}
}
