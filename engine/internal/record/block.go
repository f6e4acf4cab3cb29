package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// A file, such as a map, stands in a record below its key, with a bar before each of its lines.
const blockMark = "|"

// MaxFileSize is measured on what FileText returns, so that a file which was taken once is taken again, however it has been saved or sent since.
const MaxFileSize = 32 << 10

// maxSavedSize leaves room for UTF-16 with Windows line endings. A larger file is refused unread.
const maxSavedSize = 4 * (MaxFileSize + 2)

var errFileTooLarge = fmt.Errorf("the file is larger than the limit of %d KiB", MaxFileSize>>10)

// fencedFile matches a file between the backticks that a chat puts round code. Its groups have every line ending, so that lines keep their numbers.
var fencedFile = regexp.MustCompile("(?s)^(\\s*)```\\w* *(\n.*)```$")

// FileText returns a content file as a record will hold it: in UTF-8, with plain line endings and no
// space at the end of a line. Its lines keep their numbers. Only "", which stands for no file at all, gives "".
func FileText(file string) (string, error) {
	if len(file) > maxSavedSize {
		return "", errFileTooLarge
	}
	text, err := decode([]byte(file))
	if err != nil {
		return "", err
	}
	// Text copied from a web page has no-break spaces, and text from a chat has marks at its ends. TOML refuses both.
	text = strings.ReplaceAll(lineEnds.Replace(text), "\u00a0", " ")
	text = strings.TrimLeftFunc(strings.TrimRightFunc(text, isBlank), isInvisible)
	if inside := fencedFile.FindStringSubmatch(text); inside != nil {
		text = strings.TrimRightFunc(inside[1]+inside[2], isBlank)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	switch text = strings.Join(lines, "\n"); {
	case len(text) > MaxFileSize:
		return "", errFileTooLarge
	case text == "" && file != "":
		return "", errors.New("the file is empty")
	default:
		return text, nil
	}
}

// Block writes a file below its key.
func Block(key, file string) string {
	var text strings.Builder
	text.WriteString(key + ":\n")
	for line := range strings.SplitSeq(file, "\n") {
		text.WriteString(strings.TrimSuffix(blockMark+" "+line, " ") + "\n")
	}
	return text.String()
}

// cutBlockMark returns the line of a file that a line of a record holds, if it holds one. No comment is cut from it.
func cutBlockMark(text string) (line string, marked bool) {
	line, marked = strings.CutPrefix(text[len(listMarker.FindString(text)):], blockMark)
	return strings.TrimPrefix(strings.TrimPrefix(line, "\u00a0"), " "), marked
}

// IsStray reports whether the line is one of a file, with no key above it.
func (l *Line) IsStray() bool { return strings.HasPrefix(l.Text, blockMark) }

func (l *Line) canHaveBlock() bool { return l.Key != "" && l.Value == "" }

// cutOwnBlockMark is cutBlockMark for the text below this line, which has a file only if it is a key with no value.
func (l *Line) cutOwnBlockMark(text string) (line string, marked bool) {
	if !l.canHaveBlock() {
		return "", false
	}
	return cutBlockMark(text)
}

func (l *Line) addToFile(line string, number int) {
	// Whatever is over the limit is refused as a whole, so there is no need to gather it.
	if len(l.file) <= maxSavedSize {
		l.file, l.Block = append(l.file, line+"\n"...), append(l.Block, number)
	}
}

// A mail program breaks a long line at a space, after some 70 characters, its own quotation marks and the bar included.
const narrowestWrap, mostWraps = 55, 16

// fileSyntax matches a text that begins as a key, a table or an item of a list does.
var fileSyntax = regexp.MustCompile(`^(?:["'\[\]{}]|[\w.-]+\s*=|[\d\s,.-]+,$)`)

// rejoin returns a line of a file together with the pieces that were broken off it. Those have no bar, and
// are known by what ends them: the file's next line, or the bracket that the line had left open.
func (s *source) rejoin(line string) (whole string) {
	whole = line
	ahead := *s
	for wraps := range mostWraps {
		before := ahead
		text, _ := ahead.next()
		if _, marked := cutBlockMark(text); marked {
			*s = before
			return line
		}
		piece := ahead.read(text)
		word, _, _ := strings.Cut(text, " ")
		if piece.Text == "" || piece.Sender != "" || piece.canHaveBlock() || wraps == 0 && len(line)+len(word) < narrowestWrap {
			break
		}
		// Whatever is joined to a comment has no effect, so a line that has lost its bar would be lost.
		inComment := withoutComment(line, isNothing) != line
		wasOpen := !inComment && isOpen(line)
		if inComment && fileSyntax.MatchString(text) || !wasOpen && s.matters(text) {
			break
		}
		line = strings.TrimRightFunc(line, isBlank) + " " + strings.TrimRightFunc(text, isBlank)
		if wasOpen && !isOpen(line) && strings.ContainsAny(piece.Text, "]}") {
			whole, *s = line, ahead
		}
	}
	return whole
}

// isOpen reports whether a line of a file stops between quotes or brackets.
func isOpen(line string) bool {
	count := func(mark string) int { return strings.Count(line, mark) }
	return (count(`"`)-count(`\"`))%2 == 1 || count("[")+count("{") > count("]")+count("}")
}

// Unquoted returns a header's value.
func (l *Line) Unquoted() (string, error) {
	if l.Block != nil {
		return string(l.file), nil
	}
	return Unquote(l.Value)
}
