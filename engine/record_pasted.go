package engine

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pegwarden/pegwarden/engine/internal/record"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// checkSingle refuses a text that holds more than one record.
func checkSingle(lines iter.Seq[record.Line]) error {
	const mostListed = 5
	var starts []string
	count, second := 0, 0
	for line := range lines {
		if line.Key != "game" {
			continue
		}
		if _, err := gameOf(line); err != nil {
			continue
		}
		if count++; count == 2 {
			second = line.Number
		}
		if count <= mostListed {
			starts = append(starts, strconv.Itoa(line.Number))
		}
	}
	if count < 2 {
		return nil
	}
	if count > mostListed {
		starts = append(starts, "later")
	}
	return &RecordError{Line: second, Cause: fmt.Sprintf("this holds %d records, which name their games on lines %s; give them one at a time", count, prose.Listed(starts, "and"))}
}

// checkFilesAreWhole refuses a line that has lost its bar, or has been put in, with more of the file below it.
func checkFilesAreWhole(lines iter.Seq[record.Line]) error {
	const longestBreak = 5
	var afterFile []record.Line
	for line := range lines {
		switch {
		case line.Block != nil:
			afterFile = []record.Line{line}
		case len(afterFile) > 1 && line.IsStray():
			cause := fmt.Sprintf("%.80q is in the middle of the %s, where every line must begin with a bar, |", afterFile[1].Text, afterFile[0].Key)
			return &RecordError{Line: afterFile[1].Number, Cause: cause}
		case len(afterFile) > longestBreak:
			afterFile = nil
		case afterFile != nil:
			afterFile = append(afterFile, line)
		}
	}
	return nil
}

// isHeading reports whether a line is one that a chat has put above a message. A move with a time after it is not.
func (g *Game) isHeading(line record.Line) bool {
	return line.Sender != "" && !g.isLegal(line.Sender) && !g.isLegal(line.Text)
}

func (g *Game) isLegal(move string) bool {
	_, err := g.Play(Referee, move)
	return err == nil
}

// endsBefore reports whether the record has ended before a line that is no move, so that the rest is a signature or
// a reply. It has not if any of the rest could be meant as a move or a header, as that would be lost without a word.
func (g *Game) endsBefore(first record.Line, lines iter.Seq[record.Line]) bool {
	if !first.SetApart {
		return false
	}
	known := g.vocabulary()
	for line := range lines {
		if line.Number < first.Number || g.isHeading(line) {
			continue
		}
		said := line.Text[strings.LastIndex(line.Text, ":")+1:]
		if line.Key == "game" || looksLikeHeader(g.rules, line) || known.resemblesMove(line.Text) || known.resemblesMove(said) || g.isLegal(line.Text) {
			return false
		}
	}
	return true
}

// vocabulary has the words of the moves that are legal now, and of those that were made lately.
type vocabulary struct {
	seats        []string
	verbs, words map[string]bool
}

func (g *Game) vocabulary() vocabulary {
	const lately = 200
	moves := append([]string{Notation{Kind: MoveAppRoll}.String(), resignWord, abandonWord}, g.View(Referee).Legal...)
	for s := g.step; s.link != nil && s.number > g.step.number-lately; s = s.link {
		moves = append(moves, s.line)
	}
	v := vocabulary{g.Seats(), map[string]bool{}, map[string]bool{}}
	for _, move := range moves {
		for i, word := range v.wordsOf(move) {
			v.words[word] = true
			if i == 0 {
				v.verbs[word] = true
			}
		}
	}
	return v
}

// wordsOf leaves out punctuation, a quoted note, and the seat that may begin a move.
func (v vocabulary) wordsOf(text string) []string {
	if note := strings.IndexAny(text, `"“`); note > 0 {
		text = text[:note]
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) > 1 && slices.Contains(v.seats, words[0]) {
		return words[1:]
	}
	return words
}

// resemblesMove is true of a text that begins as a move does, or that goes on as one does after a slip in its first word.
func (v vocabulary) resemblesMove(text string) bool {
	words := v.wordsOf(text)
	if len(words) == 0 || v.verbs[words[0]] {
		return len(words) > 0
	}
	slipped := false
	for verb := range v.verbs {
		slipped = slipped || isSlipFor(words[0], verb)
	}
	if slipped {
		return !slices.ContainsFunc(words[1:], func(word string) bool { return !isSmallNumber(word) && !v.hasWordFrom(word) })
	}
	// With no verb to go by, numbers alone are not enough, or every date would be a move.
	rest := slices.DeleteFunc(words[min(1, len(words)-1):], isSmallNumber)
	return len(rest) > 0 && !slices.ContainsFunc(rest, func(word string) bool { return !v.words[word] })
}

func (v vocabulary) hasWordFrom(start string) bool {
	for word := range v.words {
		if strings.HasPrefix(word, start) {
			return true
		}
	}
	return false
}

func isSmallNumber(word string) bool { return len(word) <= 2 && strings.Trim(word, "0123456789") == "" }

// isSlipFor reports whether a word is another cut short, or with one letter wrong, added or left out, or with two changed round.
func isSlipFor(typed, meant string) bool {
	same := 0
	for same < min(len(typed), len(meant)) && typed[same] == meant[same] {
		same++
	}
	typed, meant = typed[same:], meant[same:]
	if typed == "" || meant == "" {
		return same > 1 && len(typed) <= 1
	}
	swapped := len(typed) > 1 && typed[1:2]+typed[:1]+typed[2:] == meant
	return swapped || typed[1:] == meant[1:] || typed[1:] == meant || typed == meant[1:]
}
