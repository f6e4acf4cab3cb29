package devices_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestWhatPlayersSayIsInAHoleOutlivesAKillAndEndsWithItsPeg(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	board.ShowPegs("G")
	g.Until("a warning", func(view bridge.View) bool { return view.Warning != "" })
	g.Play("place light grenth")

	g.Call(g.Key, "POST", g.Path+"/misread", `{"hole": 0, "really": "g"}`).Is(403)
	g.Post("dark", "misread", `{"really": "g"}`).Is(400, "hole")
	g.Post("dark", "misread", `{"hole": 36, "really": "g"}`).Is(422, "no hole 36")
	g.Post("dark", "misread", `{"hole": 0, "really": "?"}`).Is(422, "not a peg")
	g.Post("dark", "misread", `{"hole": 1, "really": "g"}`).Is(409, "Grenth hole 2 as empty")
	g.Post("dark", "misread", `{"hole": 0, "was": "k", "really": "g"}`).Is(409, "changed since you looked")
	g.Post("dark", "misread", `{"hole": 0, "was": "G", "really": "g"}`).Is(200, `"misread":[{"hole":0,"reads":"G","really":"g"}]`)

	g.Kill()
	board.Unplug()
	board.ShowPegs("G..... K")
	board.Plug()
	g.Start()
	if view := g.Until("dark's move", testserver.AtVersion(2)); view.Warning != "" || view.Question != nil || len(view.Chores) > 0 {
		t.Fatalf("after the restart the view is %+v", view)
	}
	board.ShowPegs("...... K")
	g.Until("the correction to end", func(view bridge.View) bool { return len(view.Misread) == 0 })
	board.ShowPegs("g..... K")
	g.Until("a good peg in its place", func(view bridge.View) bool { return view.Warning == "" && len(view.Chores) == 0 })
	g.HasMoves("place light grenth", "place dark kormir")
}
