package secrecy

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var seeds = flag.Uint64("seeds", 12, "how many pairs of games each case plays")

func TestEveryGameWithSecretsHasACase(t *testing.T) {
	for _, info := range engine.Games() {
		if info.Secrets && !slices.ContainsFunc(Cases, func(c Case) bool { return c.Game == info.ID }) {
			t.Errorf("%s has secrets, and no line in Cases", info.ID)
		}
	}
}

// told is what a watcher sees, and is answered when it previews or wrongly tries some moves.
func told(t *testing.T, game *engine.Game, watcher string, probes []string) string {
	t.Helper()
	all := []any{game.View(watcher), game.AfterKnown(watcher, game.Moves()).LastMove(watcher), game.Diagram(watcher), game.Pieces(), game.OnTurn()}
	for _, seat := range game.Seats() {
		all = append(all, game.Conceals(seat))
	}
	for _, probe := range probes {
		events, previewed := game.Preview(watcher, probe)
		_, played := game.Play(watcher, probe)
		all = append(all, probe, events, fmt.Sprint(previewed), fmt.Sprint(played))
	}
	text, err := json.Marshal(all)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func checkPair(t *testing.T, c Case, seed uint64) []Step {
	t.Helper()
	steps, err := c.Walk(seed)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	// A shared phone would show the secret to anyone, if it had not been covered by then.
	if first := slices.IndexFunc(steps, Step.Varied); first >= 0 && !slices.ContainsFunc(steps[:first+1], func(step Step) bool { return step.Before[0].Conceals(c.Keeper) }) {
		t.Errorf("seed %d: %s has concealed nothing before %q", seed, c.Keeper, steps[first].Moves)
	}
	random, stride := rand.New(rand.NewPCG(seed, 1)), 1
	if testing.Short() {
		stride = 30
	}
	for i := max(slices.IndexFunc(steps, Step.Varied), 0); i < len(steps); i += stride {
		step := steps[i]
		for _, watcher := range c.Watchers(step.After[0]) {
			probes := Probes(steps[:i+1], watcher, random)
			if one, other := told(t, step.After[0], watcher, probes), told(t, step.After[1], watcher, probes); one != other {
				t.Fatalf("seed %d: after %q, %q is told\n%s\n%s\n%s", seed, step.Moves, watcher, one, other, step.After[0].Record())
			}
		}
	}
	return steps
}

func TestGamesThatDifferOnlyInASecretLookTheSame(t *testing.T) { checkCases(t, Cases) }

func TestLong_LargerGamesThatDifferOnlyInASecretLookTheSame(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	checkCases(t, LongCases)
}

func checkCases(t *testing.T, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			varied, total := map[string]int{}, 0
			for seed := range *seeds {
				if testing.Short() && !slices.ContainsFunc(c.Varies, func(verb string) bool { return varied[verb] == 0 }) {
					break
				}
				for _, step := range checkPair(t, c, seed) {
					if total++; step.Varied() {
						varied[strings.Fields(strings.TrimPrefix(step.Moves[0], c.Keeper+" "))[0]]++
					}
				}
			}
			t.Logf("%d steps, of which these differed: %v", total, varied)
			for _, verb := range c.Varies {
				if varied[verb] == 0 {
					t.Errorf("no %q was ever secret", verb)
				}
			}
		})
	}
}
