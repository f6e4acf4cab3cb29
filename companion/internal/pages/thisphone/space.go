package thisphone

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// Space is what is known of the room that the browser gives the app.
type Space struct {
	// Promised is true if the browser will not delete the games to make room for something else.
	Promised bool
	// Used and Quota are in bytes, and are 0 if the browser does not say.
	Used, Quota int64
	// Full is true if the last thing to be stored did not fit.
	Full bool
	// Wiped is true if the browser has deleted everything since the app started.
	Wiped bool
}

// littleRoom is about what a new version of the app needs.
const littleRoom = 30e6

func (s Space) isNearlyFull() bool { return s.Quota > 0 && s.Quota-s.Used < littleRoom }

// size words a number of bytes as a phone's own settings do.
func size(bytes int64) string {
	switch {
	case bytes < 1e6:
		return "less than 1 MB"
	case bytes < 999.5e6:
		return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
	default:
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	}
}

// reminderSetting is "off" if the player knows that the browser has made no promise. Some browsers never make one.
const reminderSetting = "storage_reminder"

func hideReminder(c echo.Context) error {
	c.SetCookie(&http.Cookie{Name: "pegwarden_" + reminderSetting, Value: "off", Path: "/", MaxAge: web.CookieAge, HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return screen.Redirect(c, "/phone")
}

// reminds reports whether Home should say that the browser has made no promise. The browser is not asked for one until there is a game.
func (h handlers) reminds(c echo.Context, space Space) bool {
	return !space.Promised && screen.Preference(c, reminderSetting) != "off" && h.hasGames()
}

func (h handlers) hasGames() bool {
	games, _ := h.Bridge.Games(0, 1) // Home reports a failure itself
	return len(games) > 0
}

// noPromise is the usual state of an app that is not on the home screen, so it is said quietly.
const noPromise = "The browser has not promised to keep your games."

// warning returns the worst that there is to say on Home, or "".
func (h handlers) warning(c echo.Context) string {
	switch space := h.Space(); {
	case space.Full:
		return "This phone's storage is full, so moves cannot be saved."
	case space.isNearlyFull():
		return "This phone's storage is nearly full."
	case space.Wiped && !h.hasGames():
		return "The browser has deleted everything that Pegwarden had stored on this phone."
	case h.reminds(c, space):
		return noPromise
	default:
		return ""
	}
}

// warnOnHome asks the browser nothing unless the warning's place is drawn.
func (h handlers) warnOnHome(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		warning := templ.ComponentFunc(func(ctx context.Context, w io.Writer) error { return homeWarning(h.warning(c)).Render(ctx, w) })
		c.SetRequest(c.Request().WithContext(ui.WithStorageWarning(c.Request().Context(), warning)))
		return next(c)
	}
}
