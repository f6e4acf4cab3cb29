package engine_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestARecordThatWasTypedShortCanBeEndedAndReadAgain(t *testing.T) {
	toolbox.SkipIfShort(t, "reads several records of 4 MiB")
	// Pegwarden writes each letter of the note in six bytes.
	text := "game: spellbook\n" + strings.Repeat("roll 1 2\nend “"+strings.Repeat("\u2028", 200)+"”\n", 3600) + "# no line ending"
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		data, err := saved.NewEncoder().String(text)
		expect.NoError(t, err)
		if name == "UTF-8" {
			data += strings.Repeat("x", engine.MaxRecordSize-len(data))
		}
		game, err := engine.ReadRecord([]byte(data))
		expect.NoError(t, err)
		ended, err := game.Play("south", "resign")
		expect.NoError(t, err)
		again, err := engine.ReadRecord([]byte(ended.Record()))
		expect.NoError(t, err)
		if !ended.RecordFits(0) || !again.Over() || again.Moves() != ended.Moves() {
			t.Errorf("in %s, the ending is lost or does not fit", name)
		}
	}
	if _, err := engine.ReadRecord([]byte("\u200e" + text)); err == nil || !strings.Contains(err.Error(), "if written in full") {
		t.Errorf("a pasted record, to which no ending could be added, gave %v", err)
	}
}
