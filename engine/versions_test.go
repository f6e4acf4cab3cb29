package engine

import (
	"errors"
	"strings"
	"testing"
)

// toADouble ends with a roll that wins only from version 2 of Guess.
const toADouble = "odd hide 1\nhide 2\ndraw odd\nroll 6 6\n"

func guessRecord(version, moves string) string {
	return "game: guess\nrules: " + version + "\n\n" + moves
}

func playLines(t *testing.T, game *Game, moves string) *Game {
	t.Helper()
	for move := range strings.Lines(moves) {
		game = mustPlay(t, game, move)
	}
	return game
}

func TestARecordPlaysByItsOwnVersionAndIsWrittenBackWithIt(t *testing.T) {
	withGuess(t)
	for version, doubleWins := range map[string]bool{"1": false, "2": true} {
		record := guessRecord(version, toADouble)
		game := mustRead(t, record)
		restarted, err := game.Restart(nil)
		if err != nil {
			t.Fatal(err)
		}
		for how, got := range map[string]*Game{
			"as read":         game,
			"after an undo":   mustPlay(t, game.After(3), "roll 6 6"),
			"from its start":  playLines(t, mustRead(t, game.After(0).Record()), toADouble),
			"after a restart": playLines(t, restarted, toADouble),
		} {
			if got.Over() != doubleWins || got.Record() != record {
				t.Errorf("version %s, %s: over is %v, and the record is\n%s", version, how, got.Over(), got.Record())
			}
		}
	}
}

func TestTheFoldedMovesOfALongRecordReplayByItsOwnVersion(t *testing.T) {
	withGuess(t)
	record := guessRecord("1", toADouble+strings.Repeat("draw even\nroll 5 5\n", openFolds*foldLength))
	game := mustRead(t, record)
	if early := game.After(4); game.Record() != record || early.Over() || early.Record() != guessRecord("1", toADouble) {
		t.Errorf("after four moves the record is\n%s", early.Record())
	}
}

func TestANewGameTakesTheCurrentVersionAndARecordWithNoneTheFirst(t *testing.T) {
	withGuess(t)
	started, err := Start("guess", nil)
	if err != nil {
		t.Fatal(err)
	}
	if game := playLines(t, started, toADouble); !game.Over() || game.Record() != guessRecord("2", toADouble) {
		t.Errorf("a new game is recorded as\n%s", game.Record())
	}
	if game := mustRead(t, "game: guess\n"+toADouble); game.Over() || game.Record() != guessRecord("1", toADouble) {
		t.Errorf("a record with no version is written back as\n%s", game.Record())
	}
}

func TestAVersionThatThisReleaseLacksIsRefused(t *testing.T) {
	withGuess(t)
	for version, cause := range map[string]string{
		"3":   `plays versions 1 to 2 of the rules, not "3"; a later release may read this record`,
		"0":   `"0" is not a version of the rules`,
		"-1":  `"-1" is not a version of the rules`,
		"1.5": `"1.5" is not a version of the rules`,
		"":    `"" is not a version of the rules`,
	} {
		_, err := ReadRecord([]byte(guessRecord(version, toADouble)))
		if fault, ok := errors.AsType[*RecordError](err); !ok || fault.Line != 2 || !strings.Contains(fault.Cause, cause) {
			t.Errorf("version %q gave %v", version, err)
		}
	}
}
