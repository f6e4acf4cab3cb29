package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// gamesList answers with a page of games. Encoding a full one would take several times as long as the
// rest of the request, so it encodes only the games that are not as they were in its last answer.
type gamesList struct {
	*web.Site
	lock sync.Mutex
	// last is by a game's number, wrapped round.
	last [pageSize]listedGame
}

type listedGame struct {
	bridge.Summary
	json []byte
}

func (g *listedGame) is(game bridge.Summary) bool {
	return g.Number == game.Number && g.Updated.Equal(game.Updated) && g.Moves == game.Moves && g.Over == game.Over && slices.Equal(g.Seats, game.Seats) &&
		(g.Winner == game.Winner || g.Winner != nil && game.Winner != nil && *g.Winner == *game.Winner)
}

func (l *gamesList) serve(c echo.Context) error {
	before, err := web.Number(c, "before", 0)
	if err != nil {
		return err
	}
	games, err := l.Bridge.Games(int64(before), pageSize)
	if err != nil {
		return err
	}
	parts, err := l.encode(games)
	if err != nil {
		return err
	}
	end := []byte("]}\n")
	if len(games) == pageSize {
		end = fmt.Appendf(nil, `],"next":"%s/games?before=%d"}`+"\n", root, games[pageSize-1].Number)
	}
	body := slices.Concat(append(parts, end)...)
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(body)))
	return c.JSONBlob(http.StatusOK, body)
}

func (l *gamesList) encode(games []bridge.Summary) ([][]byte, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	parts, comma := append(make([][]byte, 0, 2*len(games)+2), []byte(`{"games":[`)), []byte(",")
	for i, game := range games {
		last := &l.last[game.Number%pageSize]
		if !last.is(game) {
			encoded, err := json.Marshal(game)
			if err != nil {
				return nil, err
			}
			*last = listedGame{game, encoded}
		}
		if i > 0 {
			parts = append(parts, comma)
		}
		parts = append(parts, last.json)
	}
	return parts, nil
}
