// Package prose has the small pieces of English that Pegwarden's sentences share.
package prose

import (
	"strconv"
	"strings"
)

// Listed joins items as a sentence would, with a word such as "and" before the last.
func Listed(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

// Counted writes a number with its noun.
func Counted(number int, one, many string) string {
	if number == 1 {
		return "1 " + one
	}
	return strconv.Itoa(number) + " " + many
}

// Capital begins a text, whose first letter is ASCII, with a capital.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
