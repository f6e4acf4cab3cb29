// Package record splits a game's text into headers and moves, forgiving the ways that people type
// and save it. It knows no game.
package record

import (
	"fmt"
	"iter"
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
	file  []byte
}

var (
	// DOS editors end a file with Ctrl-Z, and joined files carry byte-order marks in the middle.
	lineEnds   = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x1a", "", "\ufeff", "")
	listMarker = regexp.MustCompile(`^(?:(?:[-*+•◦▪·–—]|\d+[\pZ\s]*(?:\.+|[):]))[\pZ\s]*)+`)
	header     = regexp.MustCompile(`^([\pL][\pL\d_-]*)[\pZ\s]*:(.*)$`)
)

// Split reads the lines of a record afresh each time that they are gone through, as a list of them could be fifty times its size.
func Split(data []byte) (iter.Seq[Line], error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	text = lineEnds.Replace(text)
	return func(yield func(Line) bool) {
		// A line is held back until the next, since a file may stand below it.
		var held Line
		number := 0
		for raw := range strings.SplitSeq(text, "\n") {
			if number++; held.takeBlockLine(raw, number) {
				continue
			}
			line := readLine(raw, number)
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
	}, nil
}

func readLine(raw string, number int) Line {
	said := strings.TrimFunc(withoutComment(raw), isBlank)
	line := Line{Number: number, Text: said[len(listMarker.FindString(said)):]}
	if parts := header.FindStringSubmatch(line.Text); parts != nil {
		line.Key, line.Value = strings.ToLower(parts[1]), strings.TrimFunc(parts[2], isBlank)
	}
	return line
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' }

// withoutComment cuts a line at the first # that is not inside quotes.
func withoutComment(line string) string {
	var closer rune
	escaped := false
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
			return line[:i]
		}
	}
	return line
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
