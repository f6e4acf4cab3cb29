package record

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// A file, such as a map, stands in a record below its key, with a bar before each of its lines.
const blockMark = "|"

// maxFileSize lets a file be sent in one request.
const maxFileSize = 32 << 10

// FileText returns a content file as a record will hold it: in UTF-8, with plain line endings and no
// space at the end of a line. Its lines keep their numbers.
func FileText(file string) (string, error) {
	if len(file) > maxFileSize {
		return "", fmt.Errorf("the file is larger than the limit of %d KiB", maxFileSize>>10)
	}
	text, err := decode([]byte(file))
	if err != nil {
		return "", err
	}
	// Text copied from a web page has no-break spaces, which TOML refuses.
	lines := strings.Split(strings.ReplaceAll(lineEnds.Replace(text), "\u00a0", " "), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	if text = strings.TrimRight(strings.Join(lines, "\n"), "\n"); len(text) > maxFileSize {
		return "", errors.New("the file is too large once it is written as UTF-8")
	}
	return text, nil
}

// Block writes a file below its key.
func Block(key, file string) string {
	text := key + ":\n"
	for line := range strings.SplitSeq(file, "\n") {
		text += strings.TrimSuffix(blockMark+" "+line, " ") + "\n"
	}
	return text
}

// takeBlockLine adds a line to the header's file, if that is what the line is. No comment is cut from it.
func (l *Line) takeBlockLine(raw string, number int) bool {
	if l.Key == "" || l.Value != "" {
		return false
	}
	raw = strings.TrimLeftFunc(raw, isBlank)
	line, marked := strings.CutPrefix(raw[len(listMarker.FindString(raw)):], blockMark)
	// Whatever is over the limit is refused as a whole, so there is no need to gather it.
	if marked && len(l.file) <= maxFileSize {
		l.file, l.Block = append(l.file, strings.TrimPrefix(strings.TrimPrefix(line, "\u00a0"), " ")+"\n"...), append(l.Block, number)
	}
	return marked
}

// Unquoted returns a header's value.
func (l *Line) Unquoted() (string, error) {
	if l.Block != nil {
		return string(l.file), nil
	}
	return Unquote(l.Value)
}
