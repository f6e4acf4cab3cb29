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
	for _, path := range []string{"/learn/0", "/learn/15", "/puzzles/-1", "/puzzles/first"} {
		s.Call(s.Key, "GET", path, "").Is(404, "they go from 1 to")
	}
	s.Call("", "GET", "/puzzles/1", "").Is(401)
	s.Call(s.Key, "GET", "/learn", "", "Cookie", "pegwarden_learn="+strings.Repeat("f", 40)).Is(200, ">Start the first lesson<")
	post("/learn/1", url.Values{"move": {"abandon"}}).Is(422, "is not a move")
	post("/learn/1", url.Values{"played": {"place light grenth"}, "move": {"place light grenth"}}).Is(422, "twice running").Lacks("SG-")
	post("/learn/2", url.Values{"played": {"place light melandru"}, "move": {"place light grenth"}}).Is(422, "has ended")
	post("/learn/2", url.Values{"back": {"true"}}).Is(200, "Win the game")
	post("/learn/2", url.Values{"played": {"place light grenth"}, "show": {"true"}}).Is(200, "Try another move")
}

func TestTicksFromBeforeALessonWasInsertedStayWithTheirLessons(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	s.Call(s.Key, "GET", "/learn", "", "Cookie", "pegwarden_learn=3ff").Is(200, `href="/learn/11">Carry on with lesson 9<`, "13, solved", "14, solved").Lacks("9, solved")
	s.Call(s.Key, "GET", "/learn/9", "").Is(200, "A chain that wins", "13 of 14")
}

func TestAnExerciseOpensWhereItsPhoneLeftIt(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for place, goal := range map[string]string{
		"4=place+light+dwayna": "Wake a second power",
		"1=place+light+dwayna": "Hold Dwayna with two pegs",
		"4=place+dark+dwayna":  "Hold Dwayna with two pegs",
		"4=%zz":                "Hold Dwayna with two pegs",
	} {
		s.Call(s.Key, "GET", "/learn/4", "", "Cookie", "pegwarden_learn_place="+place).Is(200, "<h2>"+goal+"</h2>")
	}
}
