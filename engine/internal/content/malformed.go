package content

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// malformed refuses a file that is not TOML. It names the usual slips itself, and leaves the rest to the library's words.
func (f File) malformed(wrong *toml.DecodeError) error {
	number, column := wrong.Position()
	lines := strings.Split(f.text, "\n")
	line := lines[min(number, len(lines))-1]
	// At the end of the file the library points at the last byte, which may be within a character.
	at := min(column-1, len(line))
	for at > 0 && at < len(line) && !utf8.RuneStart(line[at]) {
		at--
	}
	before, after := line[:at], line[at:]
	stray, _ := utf8.DecodeRuneInString(after)
	cause := strings.TrimPrefix(wrong.Error(), "toml: ")
	isUnclosed := strings.HasSuffix(cause, "new lines") || strings.HasPrefix(cause, "unterminated")
	switch {
	case strings.ContainsRune("“”„‘’«»", stray) || isUnclosed && strings.ContainsAny(line, "“”"):
		return f.faultAt(number, `this line has curled quotes; use straight ones, "like these"`)
	case after != "" && stray != '\t' && !unicode.IsPrint(stray):
		return f.faultAt(number, fmt.Sprintf("this line has the invisible character %U at column %d; delete it, or type the line again", stray, 1+utf8.RuneCountInString(before)))
	case isUnclosed:
		cause = "a closing quote is missing"
	case strings.HasSuffix(cause, "is incomplete"):
		cause = "the file ends before a bracket is closed"
	case strings.HasPrefix(cause, "expected ','"):
		cause = "a comma or a closing bracket is missing, here or on the line above"
	case unquotedText.MatchString(before + string(stray)):
		cause = "text goes in quotes, and only true and false go without"
	}
	return f.faultAt(number, fmt.Sprintf("%q is not TOML: %.120s", excerpt(before, after), cause))
}

// unquotedText matches a line up to a letter that begins a value.
var unquotedText = regexp.MustCompile(`=\s*(?:\[(?:\s*"[^"]*"\s*,)*\s*)?\pL$`)

// excerpt is the part of a long line that is round its fault.
func excerpt(before, after string) string {
	const reach = 30
	left, right := []rune(strings.TrimLeftFunc(before, unicode.IsSpace)), []rune(after)
	if len(left) > reach {
		left = append([]rune("…"), left[len(left)-reach:]...)
	}
	if len(right) > reach {
		right = append(right[:reach], '…')
	}
	return string(left) + string(right)
}
