package events

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// mostOnHome keeps events that nobody has ended from pushing everything else down the home page.
const mostOnHome = 2

// UnderWay returns the home page's cards for the events that are being played. If they cannot be read, the Events page says why.
func UnderWay(site *screen.Site, c echo.Context) templ.Component {
	var cards []templ.Component
	all, _ := site.Bridge.Events()
	for _, summary := range all[:min(len(all), mostOnHome)] {
		if event, err := site.Bridge.Event(summary.ID); err == nil && !hasEnded(summary) {
			v := event.View()
			cards = append(cards, homeCard(v, v.PlayersOn(web.Token(c)), len(cards) == 0))
		}
	}
	return templ.Join(cards...)
}
