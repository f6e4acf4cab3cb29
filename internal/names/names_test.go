package names

import (
	"slices"
	"strings"
	"testing"
)

func TestEachSeatGetsANameThatCanBeSeenAndToldFromTheOthers(t *testing.T) {
	const family, flag = "👩\u200d👩\u200d👧", "🇳🇿"
	long := strings.Repeat("x", 30)
	for _, c := range []struct{ given, want []string }{
		{[]string{"Ada", "", "Zoë 🎲"}, []string{"Ada", "Moon", "Zoë 🎲"}},
		{[]string{"Sam", "sam\u200b ", "Ben"}, []string{"Sam (Sun)", "sam\u200b  (Moon)", "Ben"}},
		{[]string{"Zoë", "Zoe\u0308", "Zoe"}, []string{"Zoë (Sun)", "Zoe\u0308 (Moon)", "Zoe"}},
		{[]string{"", "Sun", ""}, []string{"Sun", "Sun (Moon)", "Star"}},
		{[]string{"Sam", "Sam", "Sam (Moon)"}, []string{"Sam (Sun)", "Sam (Moon)", "Sam (Moon) (Star)"}},
		{[]string{"\u200b\u2060", "\u3164\u2800", "\ufe0f\u0301"}, []string{"Sun", "Moon", "Star"}},
		{[]string{strings.Repeat("\u3164", 80), long[:27], long[:28]}, []string{"Sun", long[:27], long[:23] + "…"}},
		{[]string{long + "a", long + "b", strings.Repeat("玩", 14)}, []string{long[:23] + "… (Sun)", long[:23] + "… (Moon)", strings.Repeat("玩", 11) + "…"}},
		{[]string{strings.Repeat(family, 14), strings.Repeat(flag, 14), "a" + strings.Repeat("\u0301", 79)},
			[]string{strings.Repeat(family, 11) + "…", strings.Repeat(flag, 11) + "…", "a\u0301\u0301\u0301\u0301"}},
		{[]string{"שרה!", "\u202eAda", "a\u2028b"}, []string{"\u2068שרה!\u2069", "Ada", "a b"}},
		{[]string{"علي", "\u2069علي", ""}, []string{"\u2068علي\u2069 (Sun)", "\u2068علي\u2069 (Moon)", "Star"}},
	} {
		if got := Short([]string{"sun", "moon", "star"}, c.given); !slices.Equal(got, c.want) {
			t.Errorf("%q gave %q, want %q", c.given, got, c.want)
		}
	}
}

func TestATitleHasALongNameWhole(t *testing.T) {
	long := strings.Repeat("x", 80)
	if got := Full([]string{"light", "dark"}, []string{long, "\u200b"}); !slices.Equal(got, []string{long, "Dark"}) {
		t.Errorf("it gave %q", got)
	}
}
