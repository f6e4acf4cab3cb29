package storage_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestGamesBeyondTheLimitAreRefusedAndTheRestPlayOn(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated()
	g.Stop()
	g.CopyFirstGame(99_999)
	g.Start()
	g.Create(samplegames.SixGods)
	for _, body := range []string{samplegames.SixGods, "game: sixgods"} {
		g.Call(g.Key, "POST", "/api/v1/games", body).Is(507, "limit of 100000 games", "--data")
	}
	g.Play("place grenth").Restart()
	g.Call(g.Key, "GET", "/api/v1/games", "").Is(200, `"games":[{"id":`, `"number":100000`)
	g.HasMoves("place light grenth")
}
