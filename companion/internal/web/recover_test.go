package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
)

func TestAPanicIsLoggedOnceAndAnsweredWithoutItsDetails(t *testing.T) {
	for _, test := range []struct {
		name, path, accept string
		status             int
		body               string
	}{
		{"a program", "/early", "", 500, `"detail":"Something went wrong inside Pegwarden,`},
		{"a browser", "/early", "text/html", 500, "<p>Something went wrong inside Pegwarden,"},
		{"a stream that has begun", "/late", "", 200, "begun"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var log strings.Builder
			site, router := &Site{Log: slog.New(slog.NewTextHandler(&log, nil))}, echo.New()
			router.HTTPErrorHandler = site.ErrorHandler(func(c echo.Context, problem *Problem) error {
				return c.HTML(problem.Status, "<p>"+problem.Detail)
			})
			router.Use(site.Recover())
			router.GET("/early", func(echo.Context) error { panic("a secret cause") })
			router.GET("/late", func(c echo.Context) error {
				_ = c.String(http.StatusOK, "begun")
				panic("a secret cause")
			})

			request, answer := httptest.NewRequest(http.MethodGet, test.path, nil), httptest.NewRecorder()
			request.Header.Set(echo.HeaderAccept, test.accept)
			router.ServeHTTP(answer, request)

			if body := answer.Body.String(); answer.Code != test.status || !strings.Contains(body, test.body) || strings.Contains(body, "secret") {
				t.Errorf("the answer is %d: %s", answer.Code, body)
			}
			if strings.Count(log.String(), "A request failed.") != 1 || !strings.Contains(log.String(), "a secret cause") || !strings.Contains(log.String(), "recover_test.go") {
				t.Errorf("the log lacks the cause or the stack, or repeats them: %s", &log)
			}
		})
	}
}
