// Package record splits a game's text into headers and moves, forgiving the ways that people type,
// save and paste it. It knows no game.
package record

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line is a line that says something.
type Line struct {
	Number int
	// Text is the line without its comment, bullet or move number.
	Text string
	// Key is in lower case, and is empty unless the line has the form "key: value".
	Key   string
	Value string
	// Block has the numbers of the lines of a file that is written below the key, in place of a Value.
	Block []int
	// Sender is set if the line may be a heading that a chat has put above a message, or above code. It is the name in that heading.
	Sender string
	// SetApart is true if the line may begin something that follows a record, such as a signature or a reply.
	SetApart bool
	// Outside is true if the line is quoted more or less deeply than the game's line, or is below the dashes that begin a signature.
	Outside bool

	form form
	file []byte
	// numbered is true if it had a move number, and ends if it closes a message or a piece of code.
	numbered, ends bool
}

// NameSuffix makes the header of a seat's name: light-name.
const NameSuffix = "-name"

var (
	// DOS editors end a file with Ctrl-Z, and joined files carry byte-order marks in the middle.
	lineEnds   = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x1a", "", "\ufeff", "")
	listMarker = regexp.MustCompile(`^(?:(?:[-*+•◦▪·–—]|\d+[\pZ\s]*(?:\.+|[):]))[\pZ\s]*)+`)
	header     = regexp.MustCompile(`^([\pL][\pL\d_-]*)[\pZ\s]*:(.*)$`)
)

// Text is a record in UTF-8, with plain line endings. Its lines are read afresh each time that they are gone
// through, as a list of them could be fifty times its size.
type Text string

// Decode takes a record as it was saved.
func Decode(data []byte) (Text, error) {
	text, err := decode(data)
	return Text(lineEnds.Replace(text)), err
}

// Lines yields the lines as they stand, with no guess at what a chat or an e-mail may have added.
func (t Text) Lines(yield func(Line) bool) {
	// A line is held back until the next, since a file may stand below it.
	var held Line
	number := 0
	for text := range strings.SplitSeq(string(t), "\n") {
		number++
		if inFile, marked := held.cutOwnBlockMark(strings.TrimLeftFunc(text, isSpace)); marked {
			held.addToFile(inFile, number)
			continue
		}
		line := parse(strings.TrimFunc(withoutComment(text, isNothing), isSpace), number)
		if line.Text == "" {
			continue
		}
		if held.Text != "" && !yield(held) {
			return
		}
		held = line
	}
	if held.Text != "" {
		yield(held)
	}
}

func parse(said string, number int) Line {
	marker := listMarker.FindString(said)
	line := Line{Number: number, Text: said[len(marker):], numbered: strings.ContainsFunc(marker, unicode.IsDigit)}
	if parts := header.FindStringSubmatch(line.Text); parts != nil {
		line.Key, line.Value = strings.ToLower(parts[1]), strings.TrimFunc(parts[2], isSpace)
	}
	return line
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' }

func isNothing(rune) bool { return false }

// withoutComment cuts a line at the first # that is not inside quotes, and drops the unwanted marks that are not.
func withoutComment(line string, isUnwanted func(rune) bool) string {
	var kept strings.Builder
	var closer rune
	from, escaped := 0, false
	for i, r := range line {
		switch {
		case escaped:
			escaped = false
		case closer != 0:
			escaped = r == '\\' && closer == '"'
			if r == closer {
				closer = 0
			}
		case r == '"':
			closer = '"'
		case r == '“':
			closer = '”'
		case r == '#':
			return kept.String() + line[from:i]
		case isUnwanted(r):
			kept.WriteString(line[from:i])
			from = i + utf8.RuneLen(r)
		}
	}
	return kept.String() + line[from:]
}

// Unquote returns the text of a header's value. Word processors curl the quotes, and people leave them out.
func Unquote(value string) (string, error) {
	if inner, curled := strings.CutPrefix(value, "“"); curled && strings.HasSuffix(inner, "”") {
		return strings.TrimSuffix(inner, "”"), nil
	}
	if !strings.HasPrefix(value, `"`) {
		return value, nil
	}
	text, err := strconv.Unquote(value)
	if err != nil {
		return "", fmt.Errorf(`%.60s is not properly quoted; end it with ", and write \" or \\ for those two characters`, value)
	}
	return text, nil
}

var plainValue = regexp.MustCompile(`^[\w,]+( [\w,]+)*$`)

// Quote writes an option's value so that Unquote gives it back exactly.
func Quote(value string) string {
	if plainValue.MatchString(value) {
		return value
	}
	return strconv.Quote(value)
}

// CheckText refuses players' free text that is too long, or that could not be shown on one line.
func CheckText(what, text string, maxLength int) error {
	switch {
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return fmt.Errorf("the %s %.40q holds a character that cannot be shown", what, text)
	case utf8.RuneCountInString(text) > maxLength:
		return fmt.Errorf("the %s %.20q… is longer than %d characters", what, text, maxLength)
	default:
		return nil
	}
}
