package engine

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

var update = flag.Bool("update", false, "write the golden playthroughs again")

// TestPlaythroughs keeps one whole game in plain text for each version of each game, so that a change to the
// rules or their wording shows as a diff, even in a version that new games no longer use. Run with -update to accept one.
func TestPlaythroughs(t *testing.T) {
	withGuess(t)
	for _, described := range catalog {
		for version := 1; version <= described.Version; version++ {
			story, path := playthrough(t, described, version), playthroughPath(described.ID, version)
			if *update {
				if err := os.WriteFile(path, []byte(story), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(path); err != nil || string(want) != story {
				t.Errorf("%s differs (%v); run go test ./engine -update, and review the diff", path, err)
			}
		}
	}
}

func playthroughPath(id string, version int) string {
	if version > 1 {
		id = fmt.Sprintf("%s-v%d", id, version)
	}
	return filepath.Join("testdata", id+"-playthrough.txt")
}

func playthrough(t *testing.T, described *rules.Game, version int) string {
	t.Helper()
	game, err := startVersion(described, version, nil)
	if err == nil {
		game, err = Selfplay(t.Context(), game, rand.New(rand.NewPCG(3, 0)))
	}
	if err != nil {
		t.Fatal(err)
	}
	var story strings.Builder
	for number := 1; number <= game.Moves(); number++ {
		move := game.After(number).LastMove(Referee)
		fmt.Fprintf(&story, "%d. %s\n", number, move.Text)
		for _, event := range move.Events {
			fmt.Fprintf(&story, "    %s [%s]\n", event.Text, event.Ruling)
		}
	}
	return story.String() + "\n" + game.Diagram(Referee)
}
