// Package names makes players' names fit to be shown. A name is stored exactly as it was given, and anything
// may have been given: nothing visible, another seat's name, a paragraph, or text that runs from right to left.
package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/pegwarden/pegwarden/internal/prose"
)

const (
	// shortWidth is about one line of a small phone's banner, counted in narrow letters.
	shortWidth = 24
	// leeway spares a name that would lose hardly more than the dots add.
	leeway = 3
	// maxMarks is more accents than any script puts on one letter. A taller pile would cover the line above.
	maxMarks = 4
)

// Short returns what to call each seat in a sentence or on a button. given has a name for each, which may be empty.
func Short(seats, given []string) []string { return show(seats, given, shortened) }

// Full is Short for a title, which has room for a name of any length.
func Full(seats, given []string) []string {
	return show(seats, given, func(name string) string { return name })
}

func show(seats, given []string, fit func(string) string) []string {
	shown, own := make([]string, len(seats)), make([]string, len(seats))
	for i, seat := range seats {
		own[i] = prose.Capital(seat)
		if shown[i] = fit(tamed(given[i])); !strings.ContainsFunc(shown[i], isVisible) {
			shown[i] = own[i]
		}
	}
	labels := withSeats(shown, own, lookAlikes(shown))
	// Somebody may be called "Sam (Moon)" beside two Sams.
	if slices.Contains(lookAlikes(labels), true) {
		return withSeats(shown, own, slices.Repeat([]bool{true}, len(seats)))
	}
	return labels
}

// withSeats isolates each name, and adds the seat's own to those that need it.
func withSeats(shown, own []string, needs []bool) []string {
	labels := make([]string, len(shown))
	for i, name := range shown {
		if labels[i] = isolated(name); needs[i] && name != own[i] {
			labels[i] += " (" + own[i] + ")"
		}
	}
	return labels
}

// lookAlikes reports of each name whether another could be taken for it.
func lookAlikes(names []string) []bool {
	keys, alike := make([]string, len(names)), make([]bool, len(names))
	for i, name := range names {
		keys[i] = strings.Map(func(r rune) rune {
			if !isVisible(r) && !isAccent(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, norm.NFKC.String(name))
		if first := slices.Index(keys[:i], keys[i]); first >= 0 {
			alike[first], alike[i] = true, true
		}
	}
	return alike
}

// isVisible reports whether a character shows by itself. One that is newer than Go's tables is taken to.
func isVisible(r rune) bool {
	const blankBraille = '\u2800'
	if r < utf8.RuneSelf {
		return r > ' '
	}
	return r != blankBraille && !unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Mark, unicode.Other_Default_Ignorable_Code_Point)
}

func isAccent(r rune) bool {
	return r >= utf8.RuneSelf && unicode.IsMark(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// tamed drops whatever in a name could disturb the text around it.
func tamed(name string) string {
	marks := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf || isVisible(r):
			marks = 0
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		case unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		case isAccent(r):
			if marks++; marks > maxMarks {
				return -1
			}
		}
		return r
	}, name)
}

// shortened cuts a long name between two letters, and never inside an emoji that is made of several.
func shortened(name string) string {
	const joiner = '\u200d'
	used, cut, previous, halfFlag := 0, 0, rune(0), false
	for at, r := range name {
		isFlagPart, isSkinTone := r >= 0x1F1E6 && r <= 0x1F1FF, r >= 0x1F3FB && r <= 0x1F3FF
		continues := previous == joiner && unicode.IsSymbol(r) || isSkinTone || isFlagPart && halfFlag
		if !continues && used < shortWidth && widthOf(r) > 0 {
			cut = at
		}
		if !continues || isFlagPart {
			used += widthOf(r)
		}
		if previous, halfFlag = r, isFlagPart && !halfFlag; used > shortWidth+leeway {
			kept := strings.TrimSpace(name[:cut])
			if !strings.ContainsFunc(kept, isVisible) {
				return ""
			}
			return kept + "…"
		}
	}
	return name
}

// widthOf guesses how many narrow letters a character is as wide as.
func widthOf(r rune) int {
	// A few characters are whole words, or wider.
	const wordWidth = 8
	switch kind := width.LookupRune(r).Kind(); {
	case r >= 0xFDF0 && r <= 0xFDFD, r == '⸺', r == '⸻', unicode.Is(unicode.Cuneiform, r):
		return wordWidth
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth, r == 'W', r == 'M':
		return 2
	case unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me):
		return 0
	default:
		return 1
	}
}

// isolated keeps a name that runs from right to left from carrying off the numbers and punctuation beside it.
func isolated(name string) string {
	const begin, end = "\u2068", "\u2069"
	if strings.ContainsFunc(name, runsRightToLeft) {
		return begin + name + end
	}
	return name
}

func runsRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL || properties.Class() == bidi.AN
}
