package events

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// call tells a phone where it is wanted. follow.js goes there once for each Key.
type call struct {
	// Key and Address are empty for a phone that is none of the players.
	Key     string `json:"key"`
	Address string `json:"address"`
	// ToPlay is true if a game is waiting at Address. Otherwise that is the event's page, which has only news.
	ToPlay bool `json:"toPlay"`
	// Round and Table are those of the game that the phone is showing, if any. Clock is set if that game is being timed.
	Round int `json:"round"`
	Table int `json:"table"`
	Clock any `json:"clock"`
	// Entered is a sentence about a result that the host has entered in place of that game's own.
	Entered string `json:"entered,omitempty"`
}

// streamCalls is a stream apart from the page's own, because the phones in a game share that one, and each is called to a different place.
func (h handlers) streamCalls(c echo.Context, event *bridge.Event) error {
	if !screen.WantsStream(c) {
		return c.Redirect(http.StatusSeeOther, pathOf(c.Param("event")))
	}
	return web.Stream(h.Site.Site, c, false, event.Watch(c.Request().Context()), func(v bridge.EventView) (*web.Event, error) {
		next := callFor(v, v.PlayersOn(web.Token(c)))
		next.place(v, c.QueryParam("game"))
		text, err := json.Marshal(next)
		return web.NewEvent(web.Frame("call", text)), err
	})
}

// callFor sends a phone to a game only if all its players' games are that one. With two, it cannot know which comes first.
func callFor(v bridge.EventView, players []bridge.EventPlayer) call {
	if len(players) == 0 {
		return call{}
	} else if hasEnded(v.Summary) {
		return call{Key: "ended", Address: pathOf(v.ID)}
	}
	var tables []bridge.EventPairing
	for _, player := range players {
		if table, isPaired := tableOf(Latest(v), player); isPaired && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	if len(tables) != 1 || tables[0].Game == "" {
		return call{Key: fmt.Sprint("round ", v.Round), Address: pathOf(v.ID)}
	} else if table := tables[0]; table.Result == "" && table.Trouble == "" {
		return call{Key: table.Game, Address: "/games/" + table.Game, ToPlay: true}
	}
	// The game is over, and its players may look at it for as long as they like.
	return call{Key: tables[0].Game}
}

func (c *call) place(v bridge.EventView, game string) {
	for _, round := range v.Rounds {
		at := slices.IndexFunc(round.Tables, func(table bridge.EventPairing) bool { return table.Game == game })
		if game == "" || at < 0 {
			continue
		}
		c.Round, c.Table = round.Number, at+1
		if entered := Entered(screen.EventGame{EventPairing: round.Tables[at]}); entered != "" {
			c.Entered = entered + ". " + EnteredNote
		}
		if round.Number == v.Round && round.Tables[at].Result == "" {
			c.Clock = v.Clock
		}
	}
}
