package eyeoftheworld

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var firstHunt = flag.Uint64("first-hunt", 1, "the seed of the first game of The Great Hunt")

func TestTheBooksNeverChangeUnderOneVersionOfTheRules(t *testing.T) {
	for book, want := range map[string]string{"1": "5170279221cbeb51", "2": "a5b39d8ae4c91a48"} {
		options := map[string]string{"book": book}
		beginWith(t, options)
		var lines []string
		for line := range strings.Lines(options["stage"]) {
			if !strings.HasPrefix(line, "#") {
				lines = append(lines, line)
			}
		}
		if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(lines, "")))); got != want {
			t.Errorf("book %s has the checksum %s. A typed record may name only its book, so a change needs a new version of the rules.", book, got)
		}
	}
}

// TestTheGreatHuntIsFair gives the figures in docs/rules/great-hunt.md. It judges them only in a run of 1,000 games or more.
func TestTheGreatHuntIsFair(t *testing.T) {
	if testing.Short() {
		t.Skip("this test judges by many whole games")
	}
	t.Parallel()
	for players := 2; players <= 4; players++ {
		for _, setup := range []string{"hand", "random"} {
			t.Run(fmt.Sprint(players, "-", setup), func(t *testing.T) {
				all, first := &tally{endings: map[string]int{}}, beginWith(t, map[string]string{"book": "2", "players": strconv.Itoa(players), "setup": setup})
				for seed := range uint64(*purposefulGames) {
					g := *first
					all.add(g.playOut(*firstHunt+seed, purposefully, checkPosition))
				}
				t.Log(all.huntFigures(first.stage))
				all.checkFair(t, players)
			})
		}
	}
}

// huntFigures words one row of the table in the docs.
func (all *tally) huntFigures(st *stage) (text string) {
	games, withHorn := len(all.rounds), 0
	for who, seat := range st.seats {
		text += fmt.Sprintf("%s %d (%.2f); ", seat, all.wins[who], float64(all.wins[who]*len(st.seats))/float64(games))
	}
	for _, o := range st.objectives {
		if o.Conditions[0].Character == "horn" {
			withHorn += all.endings[o.Name]
		}
	}
	slices.Sort(all.rounds)
	return fmt.Sprintf("%s%d by an objective; %d with the Horn; median %d rounds", text, all.byObjective, withHorn, all.rounds[games/2])
}

func (all *tally) checkFair(t *testing.T, players int) {
	t.Helper()
	games := len(all.rounds)
	if 2*all.byObjective < games || games >= 1000 && 5*all.byObjective < 4*games {
		t.Errorf("only %d of %d games end by an objective", all.byObjective, games)
	}
	for who, wins := range all.wins[:players] {
		if share := float64(wins*players) / float64(games); games >= 1000 && (share < 0.75 || share > 1.25) {
			t.Errorf("side %d wins %.2f of its share", who, share)
		}
	}
}
