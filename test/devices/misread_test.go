package devices_test

import (
	"strings"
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

func TestThePagesAboutAGamesBoardUseItsNamesForTheGods(t *testing.T) {
	t.Parallel()
	options := map[string]string{"powers": "[grenth]\nname = \"Odin <b>\""}
	g, board := fakedevice.GameWithBoard(t, testserver.JSON(map[string]any{"game": "sixgods", "hardware": true, "options": options}))
	board.ShowPegs("G?")
	g.Until("a warning", func(view bridge.View) bool { return strings.Contains(view.Warning, "cannot read Odin <b> hole 2") })
	g.Post("dark", "misread", `{"hole": 2, "really": "g"}`).Is(409, "reads Odin").Lacks("Grenth")
	g.PostForm(g.Key, "/hardware/3FA91C07", "start=true").Is(303)
	g.Call(g.Key, "GET", "/hardware/3FA91C07", "").Is(200, "Odin &lt;b&gt;").Lacks("Grenth hole", ">Grenth<", "Odin <b>")
	g.PostForm(g.Key, "/hardware/3FA91C07/stop", "").Is(303)
	board.ShowPegs("G")
	g.Until("the test to end", func(view bridge.View) bool { return !view.Devices[0].Testing && view.Devices[0].Holes[1] == '.' })
	for path, want := range map[string]string{
		"/games/" + g.ID:                     "Odin &lt;b&gt;",
		"/games/" + g.ID + "/misread":        "The board reads a dark Odin &lt;b&gt; peg here.",
		"/games/" + g.ID + "/misread?hole=0": "Light Odin &lt;b&gt;",
		"/hardware":                          ">Odin &lt;b&gt;</textPath>",
	} {
		g.Call(g.Tokens["light"], "GET", path, "").Is(200, want).Lacks("Grenth", "Odin <b>")
	}
}
