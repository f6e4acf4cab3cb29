package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"
)

const (
	// sharedKeyCookie is where earlier releases kept the table key. It is still read, and never written.
	sharedKeyCookie = "pegwarden_key"
	// phoneCookie is a secret of the browser's own, which is the seat token of every seat that it takes.
	// It is set only when it is missing, so bridges on one computer can share it.
	phoneCookie = "pegwarden_phone"
	// CookieAge is the longest that browsers allow, in seconds.
	CookieAge = 400 * 24 * 60 * 60
)

// keyCookie names the cookie with this bridge's key. Cookies know no ports, so each bridge on a computer needs a name of its
// own. A name made from the port would part HTTP from HTTPS, and one made from the key alone would let a request try many keys.
func (s *Site) keyCookie() string {
	sum := sha256.Sum256([]byte(s.Bridge.ID() + s.Bridge.Key()))
	return sharedKeyCookie + "_" + hex.EncodeToString(sum[:4])
}

// BrowserToken returns the token that holds a browser's seats, and gives one to a browser that has none. It does not ask for the table key.
func BrowserToken(c echo.Context) (token string, isNew bool) {
	if token = cookie(c, phoneCookie); token != "" {
		return token, false
	}
	token = rand.Text()
	setCookie(c, phoneCookie, token)
	return token, true
}

// credentialCookies returns every cookie by which a browser might be admitted or known, as name=value.
func credentialCookies(c echo.Context) (shown []string) {
	for _, sent := range c.Cookies() {
		if sent.Name == phoneCookie || strings.HasPrefix(sent.Name, sharedKeyCookie) {
			shown = append(shown, sent.Name+"="+sent.Value)
		}
	}
	return shown
}

func cookie(c echo.Context, name string) string {
	found, err := c.Cookie(name)
	if err != nil {
		return ""
	}
	value, _ := url.QueryUnescape(found.Value)
	return value
}

func setCookie(c echo.Context, name, value string) {
	// Not Secure: phones reach the bridge over plain HTTP. Cookies know no ports, so one that goes on to HTTPS keeps its seats.
	c.SetCookie(&http.Cookie{Name: name, Value: url.QueryEscape(value), Path: "/", MaxAge: CookieAge, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}

// AsOnlyPhone is the middleware of a bridge that runs on the one phone that uses it. It gives every request the key, and a token
// that is made from the key. So the phone's seats are kept wherever its games are, and go with them to another phone.
// Its hash is stored with those seats, so the token can never change.
func (s *Site) AsOnlyPhone(next echo.HandlerFunc) echo.HandlerFunc {
	credentials := s.keyCookie() + "=" + url.QueryEscape(s.Bridge.Key()) + "; " + phoneCookie + "=" + url.QueryEscape("the only phone of "+s.Bridge.Key())
	return func(c echo.Context) error {
		// The first cookie of a name is the one that is read.
		header := c.Request().Header
		header["Cookie"] = append([]string{credentials}, header["Cookie"]...)
		return next(c)
	}
}
