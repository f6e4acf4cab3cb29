package test

import (
	"testing"
)

func TestTheListOfGamesFollowsEveryChange(t *testing.T) {
	t.Parallel()
	s := serve(t)
	list := func() string { return string(s.call(s.key, "GET", "/api/v1/games", "").is(200).body) }
	var g *game
	several := func(games int) func() {
		return func() {
			for range games {
				s.create(plainGame)
			}
		}
	}
	for i, change := range []func(){
		func() { g = s.create(plainGame) },
		func() { g.seated() },
		several(3),
		func() { g.play("place grenth") },
		func() { g.call(g.tokens["dark"], "PATCH", g.path+"/seats/dark", `{"name": "Ada"}`) },
		func() { g.play("resign dark") },
		several(195),
		several(2),
		// It is off the first page by now.
		func() { g.post("dark", "undo", ""); s.create(plainGame) },
	} {
		before := list()
		change()
		kept := list()
		if s.restart(); kept == before || kept != list() {
			t.Fatalf("after change %d, the list is not what is stored: %s", i, kept)
		}
	}
}
