package record

import (
	"iter"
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

// form is how a line was pasted.
type form struct {
	// quoteDepth counts the > before the line.
	quoteDepth int
	// sender is the name that stood before the line "game:", and may stand before the others.
	sender string
	// nameless is true if that line had a time before it and no name, so that the word after a time is no name.
	nameless bool
}

// Skim returns the lines of a pasted text well enough to find the one that names its game.
func (t Text) Skim() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		(&source{rest: string(t), matters: func(string) bool { return false }}).lines(yield)
	}
}

// Pasted returns the lines without what a chat or an e-mail has added, given the game's line from Skim. A text that
// matters, because it may be a move or a header, is never taken for a time, a name, a heading or a piece of a file.
func (t Text) Pasted(game Line, matters func(text string) bool) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		(&source{rest: string(t), form: game.form, game: &game, matters: matters}).lines(yield)
	}
}

// source gives the lines of a text without what a chat or an e-mail has put before them. A copy of it can look ahead.
type source struct {
	// form is that of the latest line that was not blank.
	form
	rest   string
	number int
	// game is nil while the text is skimmed.
	game    *Line
	matters func(text string) bool
	// signed is true below the dashes that begin a signature.
	signed bool
	// edge is true if the latest line begins a message, or is the first after a quotation.
	edge bool
	// named is true if the latest line may be no more than the name that a chat puts after the time.
	named bool
}

func (s *source) lines(yield func(Line) bool) {
	// A line is held back until the next, since a file may stand below it.
	var held Line
	var afterGap, afterEdge bool
	for text, more := s.next(); more; text, more = s.next() {
		if inFile, marked := held.cutOwnBlockMark(text); marked {
			number := s.number
			held.addToFile(s.rejoin(inFile), number)
			afterGap, afterEdge = false, false
			continue
		}
		line := s.read(text)
		// A file may go on in the next message, so its key is held back still, and comes after the heading.
		isInFile := line.Sender != "" && held.Block != nil
		if isInFile && !yield(line) {
			return
		}
		if line.Text == "" || isInFile {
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
	said := strings.TrimFunc(withoutComment(text, isInvisible), isBlank)
	if said == "--" {
		s.signed = s.game != nil && s.number > s.game.Number
		return Line{ends: true}
	}
	said, opensCode, ends := withoutFences(said)
	line := parse(said, s.number)
	line.form, line.ends = s.form, ends
	line.Outside = s.signed || s.game != nil && s.quoteDepth != s.game.form.quoteDepth
	sender, isHeading := senderOf(said)
	switch isWord := opensCode && !strings.Contains(said, " "); {
	case line.Key != "" || !isHeading && !s.named && !isWord || s.matters(said):
	case isHeading && sender == "":
		return Line{ends: true}
	case line.numbered:
	case isHeading:
		line.Sender, line.ends = sender, true
	default:
		line.Sender = line.Text
	}
	return line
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
	text, timed := s.cutMatch(timeStamp, text)
	if said, found := s.cutMatch(nickname, text); found {
		s.edge = true
		return said
	}
	s.edge = s.edge || timed
	if gameLine.MatchString(text) {
		if s.game == nil {
			s.nameless = timed
		}
		return text
	}
	said, spoken := s.cutMatch(speaker, text)
	if !spoken {
		s.named = timed && !s.nameless && !startsSmall(text)
		return text
	}
	name, _, _ := strings.Cut(text, ":")
	// A mail's subject may repeat the record's first line, and a player may be called anything.
	if key := strings.ToLower(name); s.game == nil && gameLine.MatchString(strings.TrimLeft(said, "`")) && key != "subject" && !strings.HasSuffix(strings.TrimSpace(key), NameSuffix) {
		s.sender, s.nameless = name, false
	}
	// What is said may show that the name is a misspelt key, as in "frist: dark".
	if name == s.sender || timed && !s.nameless && (s.matters(said) || !s.matters(text)) {
		s.edge = true
		return said
	}
	return text
}

func (s *source) cutMatch(start *regexp.Regexp, text string) (rest string, found bool) {
	match := start.FindString(text)
	if match == "" || s.matters(match) {
		return text, false
	}
	return strings.TrimLeftFunc(text[len(match):], isBlank), true
}

// withoutFences takes away what a chat puts round code, and after a message that was changed. ends is true if the line closes a part of the text.
func withoutFences(said string) (inside string, opens, ends bool) {
	for _, note := range []string{"(edited)", "<This message was edited>"} {
		if before, found := strings.CutSuffix(said, note); found {
			said, ends = strings.TrimRightFunc(before, isBlank), true
		}
	}
	if said == "~~~" {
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
