package houserules_test

import (
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/houserules"
)

func TestWordsForCountersLeaveATablesNamesAlone(t *testing.T) {
	house := houserules.Standard()
	house.Tunings[houserules.EarlyGrave].Name = "Black hole"
	for text, want := range map[string]string{
		"Light uses Black hole.": "Light uses Black hole.",
		"Light places a peg.":    "Light places a counter.",
	} {
		if got := house.OfCounters(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestTheSheetSaysWhatIsSwitchedOffAndWhatANumberDoes(t *testing.T) {
	house := houserules.Standard()
	house.At[0], house.Tunings[houserules.GripOfEntropy].Name = houserules.None, "Frost"
	house.Tunings[houserules.Mercy].Number, house.Tunings[houserules.FuriousHammer].Number = 3, 2
	want := []string{
		"Grip of Entropy is called Frost.",
		"Two pegs in Grenth wake nothing, instead of Frost.",
		"Frost is switched off.",
		"Mercy reduces domains that have one to three pegs, instead of one or two pegs.",
		"Furious Hammer removes two pegs, instead of one peg.",
	}
	if got := house.Summary(); !slices.Equal(got, want) {
		t.Errorf("the differences are %q", got)
	}
	if got := house.Amend("skips", "Grip of Entropy and Mercy do so."); got != "Frost and Mercy do so. Frost is switched off in this game." {
		t.Errorf("a rule reads %q", got)
	}
}
