package houserules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pegwarden/pegwarden/internal/names"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// The longest names, in characters. A god's must fit on the rim of its domain.
const (
	LongestGodName   = 16
	LongestPowerName = 30
)

// naming is the author's name for a god or a power, and the table's.
type naming struct {
	heading, authors, tables string
	longest                  int
}

func (r *Rules) namings() []naming {
	all := make([]naming, 0, pegs.Gods+Powers)
	for god := range pegs.God(pegs.Gods) {
		all = append(all, naming{god.String(), god.Title(), r.Gods[god], LongestGodName})
	}
	for w := range Powers {
		all = append(all, naming{w.String(), w.Title(), r.Name(w), LongestPowerName})
	}
	return all
}

func (n naming) isNew() bool { return n.tables != n.authors }

// renames reports whether any god or power has a new name.
func (r *Rules) renames() bool {
	return r != &standard && (r.Gods != standard.Gods || !slices.EqualFunc(r.Tunings[:], standard.Tunings[:], func(a, b Tuning) bool { return a.Name == b.Name }))
}

// isUnfit is true of a character that could break a line, or turn the rest of its sentence round.
func isUnfit(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// CheckNames says why a new name will not do, and under which heading it stands. Both are empty if all are fit.
func (r *Rules) CheckNames() (heading, fault string) {
	all := r.namings()
	for _, n := range all {
		// Moves are written with the author's names, so those stay taken even by a god that has been renamed.
		taken := slices.IndexFunc(all, func(other naming) bool {
			return other != n && (alike(n.tables, other.authors) || alike(n.tables, other.tables))
		})
		switch length := utf8.RuneCountInString(n.tables); {
		case !n.isNew():
		case names.Key(n.tables) == "" || !strings.ContainsFunc(n.tables, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.S) }):
			return n.heading, fmt.Sprintf("the new name of %s needs a letter, a digit or a symbol", n.authors)
		case strings.ContainsFunc(n.tables, isUnfit):
			return n.heading, fmt.Sprintf("the new name of %s has a control character in it", n.authors)
		case length > n.longest:
			return n.heading, fmt.Sprintf("the new name of %s has %d characters, and the most is %d", n.authors, length, n.longest)
		case alike(n.tables, None.Title()):
			return n.heading, fmt.Sprintf("%s cannot be called %q, because that word switches a power off", n.authors, n.tables)
		case taken >= 0:
			return n.heading, fmt.Sprintf("%s cannot be called %q, because that name belongs to %s", n.authors, n.tables, all[taken].authors)
		}
	}
	return "", ""
}

// Reword puts the table's names into one of Pegwarden's sentences, which must not have a player's name in it.
// It passes over the table's own names, so rewording twice does no harm, even with a name such as "Greater Mercy".
func (r *Rules) Reword(text string) string {
	if !r.renames() {
		return text
	}
	renamed := slices.DeleteFunc(r.namings(), func(n naming) bool { return !n.isNew() })
	out := make([]byte, 0, len(text))
	for text != "" {
		found, name := longestName(text, renamed)
		if found == 0 {
			out, text = append(out, text[0]), text[1:]
			continue
		}
		if name != text[:found] && strings.ContainsAny(name[:1], "AEIOaeio") && endsInArticle(out) {
			out = append(out[:len(out)-1], "n "...)
		}
		out, text = append(out, name...), text[found:]
	}
	return string(out)
}

// OfCounters is pegs.OfCounters, except that it leaves alone a sentence in which it would change a name, such as "Black hole".
func (r *Rules) OfCounters(text string) string {
	wouldChange := func(n naming) bool {
		return n.isNew() && strings.Contains(text, n.tables) && pegs.OfCounters(n.tables) != n.tables
	}
	if r.renames() && slices.ContainsFunc(r.namings(), wouldChange) {
		return text
	}
	return pegs.OfCounters(text)
}

// longestName returns the length of the name that a text begins with, if any, and the table's form of it.
func longestName(text string, renamed []naming) (length int, name string) {
	for _, n := range renamed {
		for _, form := range [...]string{n.authors, n.tables} {
			if len(form) > length && strings.HasPrefix(text, form) {
				length, name = len(form), n.tables
			}
		}
	}
	return length, name
}

func endsInArticle(text []byte) bool {
	return strings.HasSuffix(" "+strings.ToLower(string(text)), " a ")
}
