package patch

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/livepage"
)

// page has tags that are much alike, and characters that share their first or last bytes.
func page(random *rand.Rand, tags int) (lines []string) {
	for range tags {
		words := []string{"é", "è", "©", "🎲", "🎱", "\r\n", `"\`, "\x00", "\u2028", "<", "the same few words again"}
		lines = append(lines, fmt.Sprintf(`<li class="story" id="%d">%s%s</li>`, random.IntN(tags), words[random.IntN(len(words))], words[random.IntN(len(words))]))
	}
	return lines
}

func TestAPatchAlwaysMakesTheNewPage(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 1))
		old := page(random, random.IntN(40))
		edited := slices.Clone(old)
		for range random.IntN(6) {
			at := random.IntN(len(edited) + 1)
			edited = slices.Replace(edited, at, min(at+random.IntN(3), len(edited)), page(random, random.IntN(3))...)
		}
		if seed%5 == 0 {
			slices.Reverse(edited)
		}
		from, to := strings.Join(old, ""), strings.Join(edited, "")
		if got, err := livepage.Apply(from, Between([]byte(from), []byte(to))); err != nil || got != to {
			t.Fatalf("seed %d: from %q it made %q, want %q: %v", seed, from, got, to, err)
		}
	}
}

func TestAPatchIsAboutAsLongAsWhatChanged(t *testing.T) {
	old := page(rand.New(rand.NewPCG(1, 1)), 3000)
	edited := slices.Concat(old[2000:], []string{"<p>Something new.</p>"}, old[:500], old[900:2000])
	edited[100] = strings.Replace(edited[100], "story", "tale", 1)
	if patch := Between([]byte(strings.Join(old, "")), []byte(strings.Join(edited, ""))); len(patch) > 300 {
		t.Errorf("the patch has %d bytes: %.400s", len(patch), patch)
	}
}
