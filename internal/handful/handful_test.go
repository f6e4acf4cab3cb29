package handful

import (
	"fmt"
	"testing"
)

// dice takes a letter for each die: b for black, and w for white.
func dice(colours string) (all []Die) {
	for _, colour := range colours {
		all = append(all, Die{Face: 1, Black: colour == 'b'})
	}
	return all
}

func TestAnyTwoDiceAreAPairAndColourOnlySplitsAMixedThrow(t *testing.T) {
	for colours, want := range map[string]string{
		"": "[]", "b": "[[0]]", "ww": "[[0 1]]", "bw": "[[0 1]]", "bwb": "[[0 2] [1]]", "www": "[[0] [1] [2]]", "bbww": "[[0] [1] [2] [3]]",
	} {
		if got := fmt.Sprint(Split(dice(colours))); got != want {
			t.Errorf("%q splits as %s, want %s", colours, got, want)
		}
	}
}

func TestNoDieIsPickedFromTooMany(t *testing.T) {
	spell, three := Need{Dice: 2, Pair: true}, Need{Dice: 3}
	for _, c := range []struct {
		need    Need
		colours string
		counted int
		plain   bool
	}{
		{Need{}, "www", 0, true},
		{spell, "ww", 2, true}, {spell, "b", 0, true}, {spell, "wbb", 2, true}, {spell, "bbb", 0, false},
		{three, "bb", 2, true}, {three, "bwb", 3, true}, {three, "wwww", 0, false},
		{Need{Dice: 2}, "bbw", 0, false}, {Need{Dice: 1}, "ww", 0, false},
	} {
		if counted, plain := c.need.Counted(dice(c.colours)); counted != c.counted || plain != c.plain {
			t.Errorf("%+v counts %d of %q, and plain is %v", c.need, counted, c.colours, plain)
		}
	}
}
