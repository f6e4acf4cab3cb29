// Package puzzles holds positions of Six Gods' Wrath in which light can force a win, each with its whole
// solution, so that no search runs while one is played. The coach's tests write and check them.
package puzzles

import (
	_ "embed" // for the puzzles
	"fmt"
	"strings"
	"sync"
)

// Puzzle is a game at the start of one of light's turns.
type Puzzle struct {
	// Turns is how many of its own turns light needs: this one included, and missed ones not.
	Turns int
	// Theme names what the quickest solution sets off.
	Theme string
	// First is the side that began the game, and Moves is the game so far.
	First string
	Moves []string
	Tries []Try
}

// Try is a move of light's. Every move that wins in time has one, the quickest first. One that
// fails has one only if dark has an answer to show.
type Try struct {
	Move  string
	Fails bool
	// Answer is dark's moves up to light's next choice: the longest defence, or a refutation.
	Answer []string
	// Next is empty once light has won or failed.
	Next []Try
}

//go:embed puzzles.txt
var text string

// All returns the puzzles, easiest first. They are shared: do not change them.
var All = sync.OnceValue(func() []Puzzle {
	all, err := parse(text)
	if err != nil {
		panic(err)
	}
	return all
})

const (
	heading     = "win in %d"
	indent      = "  "
	failMark    = "not "
	answerMark  = " > "
	betweenMove = ", "
)

// String writes the puzzle as puzzles.txt has it.
func (p Puzzle) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, heading+"\ntheme: %s\nfirst: %s\nmoves: %s\n", p.Turns, p.Theme, p.First, strings.Join(p.Moves, betweenMove))
	writeTries(&text, p.Tries, indent)
	return text.String()
}

func writeTries(text *strings.Builder, tries []Try, margin string) {
	for _, try := range tries {
		text.WriteString(margin)
		if try.Fails {
			text.WriteString(failMark)
		}
		text.WriteString(try.Move)
		if len(try.Answer) > 0 {
			text.WriteString(answerMark + strings.Join(try.Answer, betweenMove))
		}
		text.WriteString("\n")
		writeTries(text, try.Next, margin+indent)
	}
}

// parse reads paragraphs. One that starts with # is a comment.
func parse(text string) (all []Puzzle, _ error) {
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\r", ""), "\n\n") {
		if paragraph == "" || paragraph[0] == '#' {
			continue
		}
		var p Puzzle
		lines := strings.Split(strings.TrimSpace(paragraph), "\n")
		if _, err := fmt.Sscanf(lines[0], heading, &p.Turns); err != nil || len(lines) < 5 {
			return nil, fmt.Errorf("puzzle %d needs a heading, a theme, a first side, moves and a solution", len(all)+1)
		}
		p.Theme, p.First = strings.TrimPrefix(lines[1], "theme: "), strings.TrimPrefix(lines[2], "first: ")
		p.Moves = strings.Split(strings.TrimPrefix(lines[3], "moves: "), betweenMove)
		if p.Tries, lines = parseTries(lines[4:], indent); len(lines) > 0 {
			return nil, fmt.Errorf("puzzle %d has %q outside its solution", len(all)+1, lines[0])
		}
		all = append(all, p)
	}
	return all, nil
}

func parseTries(lines []string, margin string) (tries []Try, rest []string) {
	for len(lines) > 0 && strings.HasPrefix(lines[0], margin) {
		var try Try
		move, answer, answered := strings.Cut(lines[0][len(margin):], answerMark)
		if try.Move, try.Fails = strings.CutPrefix(move, failMark); answered {
			try.Answer = strings.Split(answer, betweenMove)
		}
		try.Next, lines = parseTries(lines[1:], margin+indent)
		tries = append(tries, try)
	}
	return tries, lines
}
