package api_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestTheCoachsRoutes(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	s.Call(s.Key, "POST", "/api/v1/games", `{"game": "sixgods", "coach": {"light": "gentle", "dark": "gentle"}}`).Is(422, "Keep one for a person")
	s.Call(s.Key, "GET", s.Create(`{"game": "gemguardian"}`).Path+"/review", "").Is(404, "cannot review Gem Guardian")
	g := s.Create(samplegames.SixGodsNearlyWon)
	light := g.Sit("light", "")
	g.Call(light, "PUT", g.Path+"/seats/dark/coach", `{"strength": "ruthless"}`).Is(200, `"coach":"ruthless"`)
	g.Call(light, "POST", g.Path+"/hints", "").Is(403, "have not agreed")
	g.Call(light, "PUT", g.Path+"/hints/consent", `{"agree": true}`).Is(200, `"awaiting":[]`)
	g.Call(light, "POST", g.Path+"/hints", `{"version": 3}`).Is(409)
	g.Call(light, "POST", g.Path+"/hints", `{"version": 0}`).Is(200, `"hint":{"move":"place light lyssa","forcedWin":true`)
	g.Call(light, "GET", g.Path+"/review", "").Is(409, "once it is over")
	g.Call(light, "POST", g.Path+"/moves", `{"move": "place light dwayna"}`).Is(200)
	g.Until("the coach's win", func(view bridge.View) bool { return view.Winner != nil })
	g.Call(s.Key, "GET", g.Path+"/review", "").Is(200, `"lostAt":1`, `"missed":true`)
	g.Call(light, "POST", g.Path+"/rematch", "").Is(201, `"coach":"ruthless"`)
}
