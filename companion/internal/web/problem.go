package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Problem is an RFC 9457 problem document, and an error.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	// Detail is a sentence for the player.
	Detail string `json:"detail"`
	// Ruling cites the rule that refused a move.
	Ruling string `json:"ruling,omitempty"`
	// Option is the option of a new game that was refused.
	Option string `json:"option,omitempty"`
	// Line is where a record, or that option's file, was refused.
	Line int `json:"line,omitempty"`
	// ForHost is true if a host would not have been refused.
	ForHost bool `json:"-"`

	// retryAfter is the seconds to wait after too many requests, if that is more than one.
	retryAfter int
}

func (p *Problem) Error() string { return p.Detail }

// Refuse makes a problem of a sentence.
func Refuse(status int, sentence string, args ...any) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(sentence, args...)}
}

var statusByError = map[error]int{
	bridge.ErrNotFound:  http.StatusNotFound,
	bridge.ErrForbidden: http.StatusForbidden,
	bridge.ErrConflict:  http.StatusConflict,
	bridge.ErrInvalid:   http.StatusUnprocessableEntity,
	bridge.ErrStorage:   http.StatusInsufficientStorage,
}

// problemOf is the one place where errors become HTTP.
func (s *Site) problemOf(err error, request *http.Request) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	for kind, status := range statusByError {
		if !errors.Is(err, kind) {
			continue
		}
		problem := Refuse(status, "%v", err)
		if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
			problem.Ruling = refusal.Ruling
		}
		if fault, ok := errors.AsType[*engine.RecordError](err); ok {
			problem.Line = fault.Line
		}
		if fault, ok := errors.AsType[*engine.OptionError](err); ok {
			problem.Option, problem.Line = fault.Key, fault.Line
		}
		return problem
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return Refuse(http.StatusNotFound, "There is nothing at %.80s.", request.URL.Path)
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return Refuse(http.StatusMethodNotAllowed, "%.80s does not take %.10s.", request.URL.Path, request.Method)
	default:
		return s.internalError(request, err)
	}
}

// internalError logs a cause, and returns a problem that does not reveal it.
func (s *Site) internalError(request *http.Request, cause error) *Problem {
	s.Log.Error("A request failed.", "path", request.URL.Path, "cause", cause)
	return Refuse(http.StatusInternalServerError, "Something went wrong inside Pegwarden, and the game is as it was.%s",
		prose.OnComputer(" The details are in the output of the computer that runs it.", ""))
}

// rulingCited matches the end of an engine.Refusal's text. The fault of a record quotes that text, and does not keep the Refusal.
var rulingCited = regexp.MustCompile(` \([A-Z]{2}-\d+\)`)

// withoutRuling leaves the number of a ruling out of a problem's sentence, since it means nothing to a player.
// It returns the same problem if that has none, as some are known by their address.
func withoutRuling(problem *Problem) *Problem {
	if !rulingCited.MatchString(problem.Detail) {
		return problem
	}
	plain := *problem
	plain.Detail = rulingCited.ReplaceAllString(problem.Detail, "")
	return &plain
}

// ErrorHandler answers with a problem document, or with a page if a browser is showing the answer.
func (s *Site) ErrorHandler(showPage func(echo.Context, *Problem) error) echo.HTTPErrorHandler {
	return func(err error, c echo.Context) {
		request := c.Request()
		if c.Response().Committed || request.Context().Err() != nil {
			return
		}
		problem := s.problemOf(err, request)
		if problem.Status == http.StatusUnauthorized {
			c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Bearer realm="pegwarden"`)
		}
		if problem.Status == http.StatusTooManyRequests {
			c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(max(problem.retryAfter, 1)))
		}
		forPlayer := !strings.HasPrefix(request.URL.Path, "/api/")
		if forPlayer {
			problem = withoutRuling(problem)
		}
		if forPlayer && strings.Contains(request.Header.Get(echo.HeaderAccept), echo.MIMETextHTML) {
			_ = showPage(c, problem) // there is nobody left to tell
			return
		}
		c.Response().Header().Set(echo.HeaderContentType, "application/problem+json")
		c.Response().WriteHeader(problem.Status)
		_ = json.NewEncoder(c.Response()).Encode(problem)
	}
}
