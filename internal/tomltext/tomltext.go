// Package tomltext writes a player's words into a content file.
package tomltext

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote returns a text as a TOML string. Go's own quoting has escapes that TOML lacks.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case unicode.IsControl(r) || r != ' ' && unicode.IsSpace(r):
			// A record would otherwise take these for the end of a line, or for a plain space.
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}
