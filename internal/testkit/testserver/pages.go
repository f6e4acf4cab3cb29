package testserver

import (
	"math/rand/v2"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// FollowPages plays a game at random, for some moves or to its end, with each seat's live page open at a tab.
// It calls heard with each patch. A seat that a move is hidden from must be sent none, or its next one is an old page.
func (s *Server) FollowPages(game, tab string, moves int, random *rand.Rand, heard func(g *Game, seat string, patch Event)) {
	s.Helper()
	start, err := engine.Start(game, map[string]map[string]string{"goodvsbad": {"players": "4", "pause": "0"}}[game])
	expect.NoError(s, err)
	g := s.Create(start.Record()).Seated()
	pages, versions := map[string]<-chan Event{}, map[string]int{}
	next := func(seat string) Event {
		return expect.Receive(s, pages[seat], "a patch for "+seat, func(event Event) bool { return event.Name == "patch" })
	}
	for seat, token := range g.Tokens {
		pages[seat], versions[seat] = s.Stream("/games/"+g.ID+Patches(tab), "Authorization", "Bearer "+token), g.ViewOf(token).Version
		next(seat)
	}
	for public := g.View(); public.ToMove != nil && moves > 0; public, moves = g.View(), moves-1 {
		seat, move := *public.ToMove, "roll"
		if public.Dice != nil {
			seat = public.Dice.Seat
		} else {
			legal := g.ViewOf(g.Tokens[seat]).Legal
			move = legal[random.IntN(len(legal))]
		}
		g.Post(seat, "moves", JSON(map[string]string{"move": move})).Is(200)
		for seat, token := range g.Tokens {
			if version := g.ViewOf(token).Version; version != versions[seat] {
				versions[seat] = version
				heard(g, seat, next(seat))
			}
		}
	}
}
