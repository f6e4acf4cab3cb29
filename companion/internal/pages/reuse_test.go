package pages

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/gamelog"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// A part whose key left out something that it is drawn from would show one game's, or one seat's, in another's page.
func TestReusedPartsAreAlwaysAsTheyWouldBeDrawnAfresh(t *testing.T) {
	b, err := bridge.Open(bridge.Config{Dir: t.TempDir()})
	expect.NoError(t, err)
	defer b.Close()
	kits, reusing := newKits(), ui.NewParts().In(t.Context())
	for _, info := range engine.Games() {
		for seed := range toolbox.Repeats[uint64](2, 1) {
			start, err := engine.Start(info.ID, map[string]map[string]string{"goodvsbad": {"players": "23"[seed : seed+1], "pause": "0"}}[info.ID])
			expect.NoError(t, err)
			whole, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(seed, 6)))
			expect.NoError(t, err)
			for moves := 0; moves <= whole.Moves(); moves += 1 + whole.Moves()/toolbox.Repeats(30, 3) {
				table, err := b.Import([]byte(whole.After(moves).Record()))
				expect.NoError(t, err)
				token, err := table.Sit(start.Seats()[moves%2], bridge.Sitting{Name: "Ada"[:moves%4]})
				expect.NoError(t, err)
				if s := kits.Scene(table.View(token)); drawKit(reusing, t, s) != drawKit(t.Context(), t, s) {
					t.Fatalf("%s, seed %d, differs after %d moves", info.ID, seed, moves)
				}
			}
		}
	}
}

func drawKit(ctx context.Context, t *testing.T, s ui.Scene) string {
	t.Helper()
	var html strings.Builder
	parts := templ.Join(s.Kit.Board(s), s.Kit.Panel(s), s.Part(s.Kit.Effects), s.Kit.Picture(s, s.View.View), s.Kit.Sheet(s.Rulebook()), s.Kit.Sheet(ui.Rulebook{Info: s.Info, View: s.View.View, Options: s.Options}), gamelog.List(s, 0))
	expect.NoError(t, parts.Render(ctx, &html))
	return html.String()
}
