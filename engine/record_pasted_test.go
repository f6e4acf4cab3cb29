package engine_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

func beforeEachLine(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

var overLong = regexp.MustCompile(`(?m)(.{0,70})(?: |$)`)

// wrapped breaks the lines of files at a space, as a mail program does.
func wrapped(text string) (broken string) {
	for line := range strings.Lines(text) {
		if len(line) > 72 && line[0] == '|' {
			line = strings.TrimRight(overLong.ReplaceAllString(line, "$1\n"), "\n") + "\n"
		}
		broken += line
	}
	return broken
}

// inParts puts something between the lines of a record now and then, as a chat does that limits the length of a message.
func inParts(between, text string) (parts string) {
	for i, line := range strings.SplitAfter(text, "\n") {
		if parts += line; i%7 == 1 {
			parts += between
		}
	}
	return parts
}

func pastings(text string) map[string]string {
	bare := strings.TrimSpace(text)
	return map[string]string{
		"a direction mark first":  "\u200e" + text,
		"marks round every line":  strings.ReplaceAll(beforeEachLine("\u200e\u202a", text), "\n", "\n\u2060"),
		"marks round the whole":   "\u2068" + strings.TrimSpace(text) + "\u2069\u200f",
		"a reply":                 "What a game!\n\nOn Tue, 3 Nov 2026 at 14:02, Ada <ada@example.org> wrote:\n" + beforeEachLine("> ", text) + "\nSee you on Friday.\nBob\n",
		"a reply to a reply":      beforeEachLine("> > ", text) + "> thanks for this\n",
		"a forwarded mail":        "---------- Forwarded message ---------\nFrom: Ada <ada@example.org>\nDate: Tue, 3 Nov 2026 at 14:02\nSubject: game: sixgods\nTo: Bob\n\n" + text,
		"a signature":             text + "-- \nAda Lovelace\n12 Oak Road\nTel: +44 20 7946 0000\nhttps://example.org\n",
		"a sign-off":              "Hi Bob,\n\nhere it is:\n\n" + text + "\nCheers,\nAda\n\nSent from my iPhone\n",
		"wrapped lines":           wrapped(text),
		"wrapped and quoted":      beforeEachLine(">> ", wrapped(text)),
		"a code fence":            "Here you go\n```text\n" + text + "```\ngg\n",
		"fences on its own lines": "```" + bare + "``` (edited)",
		"several fences":          "```\n" + inParts("```\nAda — Today at 14:03\n```text\n", text) + "```",
		"a stamp on the first":    "\u200e[03/11/2026, 2:02:11\u202fPM] Ada Lovelace: " + bare + " \u200e<This message was edited>\n[03/11/2026, 2:03:40\u202fPM] Bob: nice one",
		"a stamp on every line":   beforeEachLine("03/11/2026, 14:02 - \u202a+44 20 7946 0000\u202c: ", text),
		"a time on every line":    beforeEachLine("[14:02] ", text),
		"a nickname":              beforeEachLine("14:02 <ada> ", text) + "14:09 <bob> gg\n",
		"a name on the first":     "Ada Lovelace: " + text,
		"a name on every line":    beforeEachLine("Ada: ", text),
		"headings with a date":    "Ada, [03.11.2026 14:02]\n" + inParts("\nAda, [03.11.2026 14:03]\n", text) + "\nBob, [03.11.2026 14:09]\nwell played\n",
		"headings with a time":    "Ada Lovelace  2:02 PM\n" + inParts("2:03\n", text),
		"headings after a time":   "[2:02 PM] Ada Lovelace\n" + inParts("[2:03 PM] Ada Lovelace\n", text),
	}
}

func TestAPastedRecordReadsLikeTheCleanOne(t *testing.T) {
	for _, info := range engine.Games() {
		start, err := engine.Start(info.ID, nil)
		expect.NoError(t, err)
		start, err = start.Named(start.Seats()[0], "\u200e[14:02] `Ada`: > game: x")
		expect.NoError(t, err)
		whole, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 16)))
		expect.NoError(t, err)
		for _, moves := range []int{0, 40} {
			want := whole.After(moves).Record()
			for name, text := range pastings(want) {
				if game, err := engine.ReadRecord([]byte(text)); err != nil {
					t.Errorf("%s after %d moves, with %s: %.300v", info.ID, moves, name, err)
				} else if game.Record() != want {
					t.Errorf("%s after %d moves, with %s, reads as another game", info.ID, moves, name)
				}
			}
		}
	}
}

func TestWhatCouldBeMeantAsAMoveIsNeverPassedOver(t *testing.T) {
	for _, last := range []string{
		"place zeus", "Place zeus", "Plcae dark kormir.", "Plce kor", "Put dark kormir", "Dark kormir", "Kormir", "Resing", "Abandn",
		"4. Something else", "place dark kormir 14:02", "Place dark kormir — 14:02", "Pieces: 2", "Game: chess",
		"Nice one!\nplace dark kormir", "Bob: place dark kormir", "My move is this: place dark kormir",
	} {
		for _, between := range []string{"\n", "\n\n", "\n-- \n", "\n```\n", "\n[03/11/2026, 14:02] Ada: "} {
			_, err := engine.ReadRecord([]byte("game: sixgods\nplace light grenth" + between + last))
			if fault, ok := errors.AsType[*engine.RecordError](err); !ok || fault.Line != 2+strings.Count(between, "\n") {
				t.Errorf("%q gave %v", between+last, err)
			}
		}
	}
	for _, text := range []string{"game: sixgods\n\nfly away", "game: sixgods\nplace light grenth\nThanks"} {
		if _, err := engine.ReadRecord([]byte(text)); err == nil || !strings.Contains(err.Error(), "no part of the record, delete it") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestSeveralRecordsInOneTextAreSaidToBeSeveral(t *testing.T) {
	const other = "game: spellbook\n"
	for text, want := range map[string]string{
		clean + clean:                            "line 12: this holds 2 records, which name their games on lines 1 and 12;",
		other + other + other:                    "holds 3 records, which name their games on lines 1, 2 and 3;",
		clean + "\n-- \nThe next one\n" + other:  "holds 2 records",
		clean + "\nBob: " + other:                "holds 2 records",
		clean + beforeEachLine("> ", clean):      "holds 2 records",
		clean + "abandon\n\n\ufeff" + clean:      "holds 2 records",
		strings.Repeat(clean+"\n=====\n\n", 100): "holds 100 records, which name their games on lines 1, 15, 29, 43, 57 and later;",
	} {
		if _, err := engine.ReadRecord([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q gave %v, want %q", text, err, want)
		}
	}
}
