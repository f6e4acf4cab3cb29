// Package record splits a game's text into headers and moves, forgiving the ways that people type,
// save and paste it. It knows no game.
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
	// Sender is set if the line may be a heading that a chat has put above a message, or above code. It is the name in that heading.
	Sender string
	// SetApart is true if the line may begin something that follows a record, such as a signature or a reply.
	SetApart bool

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

// Split reads the lines of a record afresh each time that they are gone through, as a list of them could be fifty times its size.
func Split(data []byte) (iter.Seq[Line], error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	text = lineEnds.Replace(text)
	return func(yield func(Line) bool) { (&source{rest: text}).lines(yield) }, nil
}

func (s *source) lines(yield func(Line) bool) {
	// A line is held back until the next, since a file may stand below it.
	var held Line
	var afterGap, afterEdge bool
	for text, more := s.next(); more; text, more = s.next() {
		if held.takeBlockLine(text, s) {
			afterGap, afterEdge = false, false
			continue
		}
		line := s.read(text)
		// A file may go on in the next message.
		if line.Text == "" || line.Sender != "" && held.Block != nil && s.skipToBlock() {
			afterGap, afterEdge = true, afterEdge || s.edge || line.ends
			continue
		}
		line.SetApart = !line.numbered && (afterEdge || s.edge || afterGap && !startsSmall(line.Text))
		if held.Text != "" && !yield(held) {
			return
		}
		held, afterGap, afterEdge = line, false, line.ends
	}
	if held.Text != "" {
		yield(held)
	}
}

// read takes apart the line that the source has just given.
func (s *source) read(text string) Line {
	said, opensCode, ends := withoutFences(strings.TrimFunc(withoutComment(text), isBlank))
	marker := listMarker.FindString(said)
	line := Line{Number: s.number, Text: said[len(marker):], numbered: strings.ContainsFunc(marker, unicode.IsDigit), ends: ends}
	if parts := header.FindStringSubmatch(line.Text); parts != nil {
		line.Key, line.Value = strings.ToLower(parts[1]), strings.TrimFunc(parts[2], isBlank)
	} else if sender, isHeading := senderOf(said); isHeading && sender == "" {
		return Line{ends: true}
	} else if isHeading {
		line.Sender, line.ends = sender, true
	} else if s.named || opensCode && !strings.Contains(said, " ") {
		line.Sender = line.Text
	}
	return line
}

// withoutComment cuts a line at the first # that is not inside quotes, and drops the invisible marks that are not.
func withoutComment(line string) string {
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
		case isInvisible(r):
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
