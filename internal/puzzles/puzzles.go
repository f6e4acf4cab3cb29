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
	// Power is set if the puzzle was made to teach that power, which every way to win uses.
	Power string
	// Setup is the game's option of that name, First is the side that began, and Moves is the game so far.
	Setup, First string
	Moves        []string
	Tries        []Try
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

var (
	//go:embed puzzles.txt
	fromGames string
	//go:embed reducing.txt
	ofReducing string
)

// All returns the puzzles: those from whole games, easiest first, and then those of Mercy and Judgment.
// A phone's ticks go by their places, so a new one must come last. They are shared: do not change them.
var All = sync.OnceValue(func() []Puzzle {
	all, err := parse(fromGames + "\n" + ofReducing)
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

// String writes the puzzle as the files have it.
func (p Puzzle) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, heading+"\n", p.Turns)
	for _, field := range [][2]string{{"theme", p.Theme}, {"power", p.Power}, {"setup", p.Setup}, {"first", p.First}, {"moves", strings.Join(p.Moves, betweenMove)}} {
		if field[1] != "" {
			text.WriteString(field[0] + ": " + field[1] + "\n")
		}
	}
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
		_, err := fmt.Sscanf(lines[0], heading, &p.Turns)
		fields := map[string]string{}
		for lines = lines[1:]; len(lines) > 0 && !strings.HasPrefix(lines[0], indent); lines = lines[1:] {
			name, value, _ := strings.Cut(lines[0], ": ")
			fields[name] = value
		}
		p.Theme, p.Power, p.Setup, p.First = fields["theme"], fields["power"], fields["setup"], fields["first"]
		if fields["moves"] != "" {
			p.Moves = strings.Split(fields["moves"], betweenMove)
		}
		if err != nil || p.Theme == "" || p.First == "" || p.Setup == "" && p.Moves == nil || len(lines) == 0 {
			return nil, fmt.Errorf("puzzle %d needs a heading, a theme, a first side, a setup or moves, and a solution", len(all)+1)
		}
		if p.Tries, lines = parseTries(lines, indent); len(lines) > 0 {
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
