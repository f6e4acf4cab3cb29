package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The parts of what chats put before a message, or above it.
const (
	space  = `[\pZ\s]`
	clock  = `\d{1,2}[:.]\d\d(?:[:.]\d\d)?` + halves
	halves = `(?:` + space + `*[AaPp]\.?` + space + `?[Mm]\.?)?`
)

var (
	// [31/12/2026, 14:02] or 31/12/2026, 14:02 -
	timeStamp = regexp.MustCompile(`^(?:\[[^\]]{0,40}` + clock + `[^\]]{0,24}\]|\d{1,4}[./-]\d{1,2}[./-]\d{1,4},?` + space + `+` + clock + space + `+-)`)
	// 14:02 <ada>
	nickname = regexp.MustCompile(`^(?:` + clock + space + `+)?<[^<>]{1,40}>` + space)
	// Ada:
	speaker = regexp.MustCompile(`^[^:|"#]{1,60}:(?:` + space + `|$)`)
	// Ada — Today at 14:02, or Ada, [31.12.2026 14:02], or Ada  2:02 PM
	heading  = regexp.MustCompile(`^(.*?)(?:` + space + `+—` + space + `.*?|,?` + space + `*\[.*?|` + space + `*)\d{1,2}:\d\d(?::\d\d)?` + halves + `\]?$`)
	gameLine = regexp.MustCompile(`^(?i:game)` + space + `*:`)
)

// source gives the lines of a text without what a chat or an e-mail has put before them. A copy of it can look ahead.
type source struct {
	rest   string
	number int
	// quoteDepth counts the > before the latest line that was not blank.
	quoteDepth int
	// sender is the name that stood before the line "game:", and may stand before the others.
	sender string
	// nameless is true if that line had a time before it and no name, so that the word after a time is no name.
	nameless bool
	// edge is true if the latest line begins a message, or is the first after a quotation.
	edge bool
	// named is true if the latest line may be no more than the name that a chat puts after the time.
	named bool
}

func (s *source) next() (text string, more bool) {
	if s.rest == "" {
		return "", false
	}
	text, s.rest, _ = strings.Cut(s.rest, "\n")
	s.number, s.edge, s.named = s.number+1, false, false
	unquoted := strings.TrimLeftFunc(text, func(r rune) bool { return r == '>' || isBlank(r) })
	if unquoted == "" {
		return "", true
	}
	depth := strings.Count(text[:len(text)-len(unquoted)], ">")
	s.edge, s.quoteDepth = depth < s.quoteDepth, depth
	if strings.HasPrefix(unquoted, blockMark) || !strings.ContainsAny(unquoted, ":<[") {
		return unquoted, true
	}
	return s.withoutStamp(unquoted), true
}

func (s *source) withoutStamp(text string) string {
	text, timed := cutMatch(timeStamp, text)
	if said, found := cutMatch(nickname, text); found {
		s.edge = true
		return said
	}
	s.edge = s.edge || timed
	if gameLine.MatchString(text) {
		s.nameless = timed
		return text
	}
	said, spoken := cutMatch(speaker, text)
	if !spoken {
		s.named = timed && !s.nameless && !startsSmall(text)
		return text
	}
	name, _, _ := strings.Cut(text, ":")
	// A mail's subject may repeat the record's first line, and a player may be called anything.
	if key := strings.ToLower(name); gameLine.MatchString(strings.TrimLeft(said, "`")) && key != "subject" && !strings.HasSuffix(strings.TrimSpace(key), NameSuffix) {
		s.sender, s.nameless = name, false
	}
	if name == s.sender || timed && !s.nameless {
		s.edge = true
		return said
	}
	return text
}

func cutMatch(start *regexp.Regexp, text string) (rest string, found bool) {
	match := start.FindString(text)
	return strings.TrimLeftFunc(text[len(match):], isBlank), match != ""
}

// withoutFences takes away what a chat puts round code, and after a message that was changed. ends is true if the line closes a part of the text.
func withoutFences(said string) (inside string, opens, ends bool) {
	for _, note := range []string{"(edited)", "<This message was edited>"} {
		if before, found := strings.CutSuffix(said, note); found {
			said, ends = strings.TrimRightFunc(before, isBlank), true
		}
	}
	// Two dashes begin a mail's signature.
	if said == "--" || said == "~~~" {
		return "", false, true
	}
	return strings.TrimFunc(strings.Trim(said, "`"), isBlank), strings.HasPrefix(said, "```"), ends || strings.HasSuffix(said, "`")
}

// senderOf returns what stands before the time, in a line such as a chat puts above a message.
func senderOf(said string) (sender string, isHeading bool) {
	const longest = 160
	if len(said) > longest || !strings.Contains(said, ":") {
		return "", false
	}
	parts := heading.FindStringSubmatch(said)
	if parts == nil {
		return "", false
	}
	sender = parts[1][len(listMarker.FindString(parts[1])):]
	// Several small words are a move, and no name.
	if startsSmall(sender) && strings.ContainsFunc(sender, unicode.IsSpace) {
		return "", false
	}
	return sender, true
}

func startsSmall(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// isInvisible is true of the marks that phones put in text to steer its direction or its line breaks, or in place of a picture.
func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune("\u00ad\u180e\u200b\u2060\ufffc", r))
}

// isBlank takes in the two joiners, which matter only between letters.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || isInvisible(r) || r == '\u200c' || r == '\u200d'
}
