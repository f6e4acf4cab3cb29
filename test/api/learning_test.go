package api_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestLessonsAndPuzzlesRefuseWhatTheirPagesWouldNotSend(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	post := func(path string, form url.Values) testserver.Reply {
		return s.Call(s.Key, "POST", path, form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
	}
	for _, path := range []string{"/learn/0", "/learn/11", "/puzzles/-1", "/puzzles/first"} {
		s.Call(s.Key, "GET", path, "").Is(404, "they go from 1 to")
	}
	s.Call("", "GET", "/puzzles/1", "").Is(401)
	s.Call(s.Key, "GET", "/learn", "", "Cookie", "pegwarden_learn="+strings.Repeat("f", 40)).Is(200, ">Start<")
	post("/learn/1", url.Values{"move": {"abandon"}}).Is(422, "is not a move")
	post("/learn/1", url.Values{"played": {"place light grenth"}, "move": {"place light grenth"}}).Is(422, "SG-6")
	post("/learn/2", url.Values{"played": {"place light melandru"}, "move": {"place light grenth"}}).Is(422, "has ended")
	post("/learn/2", url.Values{"back": {"true"}}).Is(200, "Win the game")
	post("/learn/2", url.Values{"played": {"place light grenth"}, "show": {"true"}}).Is(200, "Try again")
}
