package storage_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestDamageToAnyColumnOfAGameAffectsOnlyThatGameAndNamesIt(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "starts a server for each column")
	other := testserver.StartInProcess(t).Create(samplegames.SixGods).Seated().Play("place grenth")
	g := other.Create(`{"game": "sixgods", "names": {"light": "Ada"}}`).Seated().Play("place grenth", "place kormir")
	g.Kill()
	sound := filesIn(g.Dir)
	const opens, refused = 200, 507
	for statement, status := range map[string]int{
		`UPDATE tables SET players = replace(players, '[', '(') WHERE game = 2`:                opens,
		`UPDATE tables SET players = replace(players, 'Ada', 'Ida') WHERE game = 2`:            opens,
		`UPDATE tables SET updated = 'soon' WHERE game = 2`:                                    opens,
		`UPDATE tables SET updated = 1 << 60 WHERE game = 2`:                                   opens,
		`UPDATE tables SET moves = x'00' WHERE game = 2`:                                       opens,
		`UPDATE tables SET finished = 7 WHERE game = 2`:                                        opens,
		`UPDATE tables SET winner = 'dark' WHERE game = 2`:                                     opens,
		`UPDATE games SET game = 'sixgodz' WHERE number = 2`:                                   opens,
		`UPDATE games SET created = 1.5 WHERE number = 2`:                                      opens,
		`UPDATE tables SET players = '(', line_sum = NULL WHERE game = 2`:                      opens,
		`UPDATE tables SET updated = 1 << 60, line_sum = NULL WHERE game = 2`:                  opens,
		`UPDATE tables SET state = replace(state, 'Ada', 'Ida') WHERE game = 2`:                refused,
		`UPDATE tables SET state = '(', state_sum = NULL WHERE game = 2`:                       refused,
		`DELETE FROM tables WHERE game = 2`:                                                    refused,
		`UPDATE games SET start = replace(start, 'Ada', 'Ida') WHERE number = 2`:               refused,
		`UPDATE entries SET text = replace(text, 'kormir', 'lyssa') WHERE game = 2`:            refused,
		`UPDATE entries SET kind = 'undo' WHERE game = 2 AND text LIKE '%kormir'`:              refused,
		`UPDATE entries SET at = 'noon' WHERE game = 2`:                                        refused,
		`UPDATE entries SET source = 'board' WHERE game = 2`:                                   refused,
		`UPDATE entries SET number = number + 64 WHERE game = 2 AND text LIKE '%light grenth'`: refused,
		`DELETE FROM entries WHERE game = 2 AND text LIKE '%kormir'`:                           refused,
	} {
		t.Log(statement)
		g.Dir = t.TempDir()
		sound.writeTo(t, g.Dir)
		g.QueryDatabase(statement)
		if _, err := bridge.PendingClaims(g.Dir); err != nil {
			t.Errorf("the claims cannot be listed: %v", err)
		}
		if err := bridge.Backup(g.Dir, filepath.Join(t.TempDir(), "backup")); err == nil || !strings.Contains(err.Error(), "1 game in it is damaged:\n  game "+g.ID) {
			t.Errorf("a backup gave %v", err)
		}
		g.Start()
		g.Call(g.Key, "GET", "/screen", "").Is(200)
		if answer := g.Call(g.Key, "GET", g.Path, "").Is(status); status == opens {
			g.HasMoves("place light grenth", "place dark kormir")
		} else {
			answer.Is(refused, "Game "+g.ID)
		}
		g.Call(g.Key, "GET", "/", "").Is(200, "Game "+g.ID+" is damaged", "/games/"+other.ID)
		g.Call(g.Key, "GET", "/games", "").Is(200, "Game "+g.ID+" is damaged", "/games/"+other.ID)
		listed := testserver.Decode[struct{ Games []bridge.Summary }](g.Call(g.Key, "GET", "/api/v1/games", "").Is(200)).Games
		if len(listed) != 2 || listed[0].ID != g.ID || !listed[0].Damaged || listed[1].Damaged {
			t.Errorf("the games are %+v", listed)
		}
		other.Play("place lyssa")
		g.Kill()
	}
}

func TestAChangedLetterThatMakesAnotherLegalMoveIsNoticed(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.Spellbook).Seated().PlayAs("north", "roll 1 2")
	g.Stop()
	stored := filesIn(g.Dir)
	stored.db = bytes.ReplaceAll(stored.db, []byte("roll 1 2"), []byte("roll 1 3"))
	stored.writeTo(t, g.Dir)
	backup := filepath.Join(t.TempDir(), "backup")
	program.AssertRefused(t, pegwarden(t, "backup", "--data", g.Dir, backup), "the backup has been made, but 1 game in it is damaged:\n  game "+g.ID)
	program.AssertRefused(t, pegwarden(t, "restore", "--data", g.Dir, backup), "the backup has been restored, but 1 game in it is damaged:\n  game "+g.ID)
	g.Start()
	g.Call(g.Key, "GET", g.Path, "").Is(507, "Game "+g.ID+" is damaged")
	if g.Stop(); !strings.Contains(g.Stderr.String(), `"A stored game is damaged." game=`+g.ID) {
		t.Error("the terminal does not name it")
	}
}

func TestAGameThatAnEarlierReleaseStoredIsCheckedFromThenOn(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "replays whole games")
	dir := t.TempDir()
	filesIn(keptFolder+"/first-release").writeTo(t, dir)
	s := testserver.StartInProcess(t)
	s.Kill()
	s.Dir = dir
	s.Start()
	s.Kill()
	s.QueryDatabase(`UPDATE entries SET at = at + 1 WHERE game = 2`)
	if err := bridge.Backup(dir, filepath.Join(t.TempDir(), "backup")); err == nil || !strings.Contains(err.Error(), "1 game in it is damaged") {
		t.Errorf("a backup gave %v", err)
	}
}
