package engine

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/record"
	"github.com/pegwarden/pegwarden/internal/prose"
)

const ifNoPart = " If this line is no part of the record, delete it."

// namesGame matches the game's line, even after a name. "Good game: thanks" is no such line.
var namesGame = regexp.MustCompile(`(?i)(?:^|:)\s*game\s*:`)

// readPasted reads a record without what a chat or an e-mail has added. It passes over no line that could be meant as a move or a header.
func readPasted(text record.Text) (*Game, error) {
	at, described, err := findGameHeader(text.Skim())
	if err != nil {
		return nil, err
	}
	grammar, err := grammarOf(described)
	if err != nil {
		return nil, &RecordError{Line: at.Number, Cause: err.Error()}
	}
	paste := paste{grammar: grammar, gameLine: at.Number, senders: map[string]bool{}}
	paste.lines = text.Pasted(at, paste.matters)
	game, err := paste.replay()
	if err != nil {
		// Either of these faults is sure to have had the record refused, but for a cause that would mislead.
		return nil, cmp.Or(checkSingle(text.Skim()), checkFilesAreWhole(paste.lines), err)
	}
	if !game.RecordFits(0) {
		return nil, errTooLarge()
	}
	return game, nil
}

// paste is one reading of a pasted record.
type paste struct {
	grammar
	lines    iter.Seq[record.Line]
	gameLine int
	// senders has the names in headings that have been found to be no moves.
	senders map[string]bool
	// known is the vocabulary as it was when the latest of them was met.
	known vocabulary
}

func (p *paste) replay() (*Game, error) {
	game, lastHeader, err := readHeaders(p.game, p.gameLine, p.lines)
	if err != nil {
		return nil, err
	}
	// A title that is in doubt is named last, since it is harmless in a record that needs no guessing once another fault is mended.
	var doubtfulTitle error
	folds := folder{open: openFolds}
	for line := range p.lines {
		if line.Number < p.gameLine {
			doubtfulTitle = cmp.Or(doubtfulTitle, p.passTitle(line))
			continue
		}
		if line.Number <= lastHeader && line.Sender == "" || p.isHeading(line, game) {
			continue
		}
		folds.pass(game)
		next, err := game.Play(Referee, line.Text)
		switch {
		case err == nil && line.Outside:
			return nil, refuseOutside(line)
		case err == nil:
			game = next
		case p.endsBefore(line, game):
			return game, doubtfulTitle
		default:
			return nil, p.refuseLine(line, game, err)
		}
	}
	return game, doubtfulTitle
}

// passTitle checks a line above the game's. The name in the heading of the record's own message is trusted from then on.
func (p *paste) passTitle(line record.Line) error {
	if line.Sender != "" {
		p.senders = map[string]bool{line.Sender: true}
	}
	if !looksLikeHeader(p.game, line) && p.matters(line.Text) {
		return &RecordError{Line: line.Number, Cause: fmt.Sprintf("%.80q stands above the game's line, and may be meant as a move or a header.", line.Text) + ifNoPart}
	}
	return nil
}

func refuseOutside(line record.Line) *RecordError {
	const cause = "%.80q may be part of a reply, because it is not quoted as the game's line is, or is below the two dashes of a signature."
	return &RecordError{Line: line.Number, Cause: fmt.Sprintf(cause, line.Text) + ifNoPart}
}

func (p *paste) refuseLine(line record.Line, game *Game, refusal error) *RecordError {
	cause := fmt.Sprintf("%.80q is refused. %v", line.Text, refusal)
	if line.Key != "" {
		cause = fmt.Sprintf("%.80q is not a move; headers go above the first move.", line.Text)
	}
	if line.SetApart || !p.matters(line.Text) {
		cause += ifNoPart
	}
	return &RecordError{Line: line.Number, Cause: cause, Legal: game.View(Referee).Legal}
}

// maxSenders bounds how often the legal moves are listed to tell a name from a move.
const maxSenders = 100

// isHeading reports whether a line is one that a chat has put above a message, and cannot be a move with a time beside it.
func (p *paste) isHeading(line record.Line, game *Game) bool {
	if line.Sender == "" {
		return false
	}
	if !p.senders[line.Sender] {
		if len(p.senders) == maxSenders {
			return false
		}
		if p.known = p.vocabularyOf(game); p.hasVerb(line.Sender) || p.resemblesMove(line.Sender, p.known) {
			return false
		}
		p.senders[line.Sender] = true
	} else if p.known == nil {
		p.known = p.vocabularyOf(game)
	}
	return !p.resemblesMove(strings.TrimPrefix(line.Text, line.Sender), p.known)
}

// endsBefore reports whether the record has ended before a line that is no move, so that the rest is a signature or
// a reply. It has not if any of the rest could be meant as a move or a header, as that would be lost without a word.
func (p *paste) endsBefore(first record.Line, game *Game) bool {
	if !first.SetApart || first.Sender != "" {
		return false
	}
	known := p.vocabularyOf(game)
	for line := range p.lines {
		switch {
		case line.Number < first.Number:
		case line.Sender != "":
			if !p.isHeading(line, game) {
				return false
			}
		case namesGame.MatchString(line.Text) || p.matters(line.Text) || p.resemblesMove(line.Text, known):
			return false
		}
	}
	return true
}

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
