package screen

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// preferenceChoices has the fields of ui.Preferences and of the games' own settings, each with its values other than the default, which is empty.
var preferenceChoices = map[string][]string{"theme": {"light", "dark"}, "motion": {"off"}, "chime": {"on"}, "onetap": {"on"}, invitationPreference: {hidden}}

// preferencesOf returns all the phone's settings. One that has not been set is empty.
func preferencesOf(c echo.Context) url.Values {
	chosen := url.Values{}
	for name := range preferenceChoices {
		chosen.Set(name, Preference(c, name))
	}
	return chosen
}

// savePreferences sets the phone's settings from the server, because Safari drops a script's cookies after seven days.
func savePreferences(c echo.Context) error {
	for name, choices := range preferenceChoices {
		if value := c.FormValue(name); value != "" && !slices.Contains(choices, value) {
			return web.Refuse(http.StatusUnprocessableEntity, "There is no %s setting called %.20q.", name, value)
		}
	}
	for name := range preferenceChoices {
		if c.Request().Form.Has(name) {
			setPreference(c, name, c.FormValue(name))
		}
	}
	return Stay(c, "/", nil)
}

// renewPreferences makes lasting any setting that only a script has stored, as one did in earlier releases.
func renewPreferences(c echo.Context) {
	for name, choices := range preferenceChoices {
		if value := Preference(c, name); slices.Contains(choices, value) {
			setPreference(c, name, value)
		}
	}
}

func setPreference(c echo.Context, name, value string) {
	// Not HttpOnly: phones share a page's HTML, so it is the script that marks what this one has chosen.
	c.SetCookie(&http.Cookie{Name: "pegwarden_" + name, Value: value, Path: "/", MaxAge: web.CookieAge, SameSite: http.SameSiteLaxMode})
}
