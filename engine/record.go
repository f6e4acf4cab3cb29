package engine

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/record"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// MaxRecordSize is the largest record that ReadRecord takes, in bytes, apart from MaxEndingSize.
const MaxRecordSize = 4 << 20

// MaxEndingSize is how many bytes longer a record may be if a resignation or an abandonment ends it, so that a game of any size can be ended.
const MaxEndingSize = 64

// RecordError says where and why a record was refused.
type RecordError struct {
	// Line counts from 1. It is 0 if the fault is in the record as a whole.
	Line  int
	Cause string
	// Legal lists the moves that were legal at that line.
	Legal []string
}

func (e *RecordError) Error() string {
	text := e.Cause
	if e.Line > 0 {
		text = fmt.Sprintf("line %d: %s", e.Line, text)
	}
	if len(e.Legal) > 0 {
		text += " These moves are legal there: " + strings.Join(e.Legal, ", ") + "."
	}
	return text
}

// ReadRecord replays one record, which may have been pasted from a chat or an e-mail. Its error is a *RecordError.
func ReadRecord(data []byte) (*Game, error) {
	if len(data) <= MaxRecordSize {
		return readRecord(data)
	}
	if len(data) <= MaxRecordSize+MaxEndingSize {
		if game, err := readRecord(data); err == nil && game.wasGivenUp() {
			return game, nil
		}
	}
	return nil, errTooLarge()
}

func readRecord(data []byte) (*Game, error) {
	text, err := record.Decode(data)
	if err != nil {
		return nil, &RecordError{Cause: err.Error()}
	}
	// A text that reads as it stands is never guessed at, so it is the same game in every release.
	game, err := readPlain(text)
	if err != nil {
		return readPasted(text)
	}
	if !game.RecordFits(0) {
		game.typed = &typedRecord{string(data), game.step, game.names}
	}
	return game, nil
}

func errTooLarge() *RecordError {
	return &RecordError{Cause: fmt.Sprintf("the record is larger than the limit of %d MiB, or would be if written in full", MaxRecordSize>>20)}
}

func readPlain(text record.Text) (*Game, error) {
	at, described, err := findGameHeader(text.Lines)
	if err != nil {
		return nil, err
	}
	game, lastHeader, err := readHeaders(described, at.Number, text.Lines)
	if err != nil {
		return nil, err
	}
	folds := folder{open: openFolds}
	for line := range text.Lines {
		if line.Number <= lastHeader {
			continue
		}
		folds.pass(game)
		if game, err = game.Play(Referee, line.Text); err != nil {
			return nil, err
		}
	}
	return game, nil
}

// maxHeaders is more than any game has, so a record is sure to be refused for one of its first so many.
const maxHeaders = 1000

// readHeaders starts the game, and returns the number of the line that its moves follow.
func readHeaders(described *rules.Game, at int, lines iter.Seq[record.Line]) (*Game, int, error) {
	var headers []record.Line
	for line := range lines {
		if line.Sender != "" {
			continue
		}
		if line.Number > at && line.Key == "" || len(headers) == maxHeaders {
			break
		}
		if line.Number >= at || looksLikeHeader(described, line) {
			if line.Outside {
				return nil, 0, refuseOutside(line)
			}
			headers = append(headers, line)
		}
	}
	game, err := startFromHeaders(described, headers)
	if err != nil {
		return nil, 0, err
	}
	for title := range lines {
		if title.Number >= at {
			break
		}
		if _, err := game.Play(Referee, title.Text); err == nil && !looksLikeHeader(described, title) {
			return nil, 0, &RecordError{Line: title.Number, Cause: fmt.Sprintf("the move %.80q stands above the headers; moves go below them", title.Text)}
		}
	}
	return game, headers[len(headers)-1].Number, nil
}

// findGameHeader returns that line. It passes over a title such as "Game: Friday night" if a true header follows.
func findGameHeader(lines iter.Seq[record.Line]) (record.Line, *rules.Game, error) {
	failure := &RecordError{Cause: fmt.Sprintf("the record has no line that names its game, such as %q", "game: "+catalog[0].ID)}
	for line := range lines {
		if failure.Line == 0 {
			failure.Line = line.Number
		}
		if line.Key != "game" {
			continue
		}
		game, err := gameOf(line)
		if err == nil {
			return line, game, nil
		}
		failure = &RecordError{Line: line.Number, Cause: err.Error()}
	}
	if failure.Line == 0 {
		failure.Cause = "the record is empty, so it has no line that names its game"
	}
	return record.Line{}, nil, failure
}

func gameOf(header record.Line) (*rules.Game, error) {
	return find(strings.Trim(header.Value, `"“”`))
}

// looksLikeHeader tells a header from a title, above the game's line. A misspelt key with an option's
// value ("frist: dark") counts as a header, so that it is refused and not passed over.
func looksLikeHeader(game *rules.Game, line record.Line) bool {
	return line.Key == "rules" || strings.HasSuffix(line.Key, record.NameSuffix) ||
		line.Key != "" && line.Key != "game" && slices.ContainsFunc(game.Options, func(option rules.Option) bool {
			return option.Key == line.Key || slices.Contains(option.Choices, strings.ToLower(line.Value))
		})
}

func startFromHeaders(described *rules.Game, headers []record.Line) (*Game, error) {
	options, lineOf := map[string]string{}, map[string]record.Line{}
	var names []record.Line
	// A record that names no version must play the same in every release.
	version := 1
	for _, header := range headers {
		value, err := header.Unquoted()
		if first, repeated := lineOf[header.Key]; repeated {
			err = fmt.Errorf("%q was given already, on line %d", header.Key, first.Number)
		}
		if err == nil && header.Key == "rules" {
			version, err = parseVersion(value, described.Version)
		}
		if err != nil {
			return nil, &RecordError{Line: header.Number, Cause: err.Error()}
		}
		lineOf[header.Key] = header
		if seat, isName := strings.CutSuffix(header.Key, record.NameSuffix); isName {
			names = append(names, record.Line{Number: header.Number, Key: seat, Value: value})
		} else if header.Key != "game" && header.Key != "rules" {
			options[header.Key] = value
		}
	}
	// A key with blank lines below it, like one with none, stands for the game's own file.
	for _, option := range described.Options {
		if option.File && strings.TrimSpace(options[option.Key]) == "" {
			delete(options, option.Key)
		}
	}
	game, err := startVersion(described, version, options)
	if bad, ok := errors.AsType[*OptionError](err); ok {
		return nil, optionFault(lineOf[bad.Key], *bad)
	} else if err != nil {
		return nil, &RecordError{Line: lineOf["game"].Number, Cause: err.Error()}
	}
	for _, name := range names {
		if game, err = game.Named(name.Key, name.Value); err != nil {
			return nil, &RecordError{Line: name.Number, Cause: err.Error()}
		}
	}
	return game, nil
}

// parseVersion returns the version of the rules that a header names, if it is from 1 to the current one.
func parseVersion(value string, current int) (int, error) {
	known := "version 1"
	if current > 1 {
		known = fmt.Sprintf("versions 1 to %d", current)
	}
	switch version, err := strconv.Atoi(value); {
	case err != nil || version < 1 || value != strconv.Itoa(version):
		return 0, fmt.Errorf("%.20q is not a version of the rules; this Pegwarden plays %s", value, known)
	case version > current:
		return 0, fmt.Errorf("this Pegwarden plays %s of the rules, not %q; a later release may read this record", known, value)
	default:
		return version, nil
	}
}

// optionFault points at an option's header or, for a file in the record, at the very line.
func optionFault(header record.Line, bad OptionError) *RecordError {
	line := header.Number
	if bad.Line > 0 && len(header.Block) > 0 {
		line, bad.Line = header.Block[min(bad.Line, len(header.Block))-1], 0
	}
	return &RecordError{Line: line, Cause: bad.Error()}
}
