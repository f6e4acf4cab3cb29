package houserules

import (
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// Amendment replaces some words in one entry of the standard reference sheet.
type Amendment struct{ Entry, Old, New string }

// rulingAmendments has the sheet's words that each ruling makes untrue.
var rulingAmendments = [Rulings][]Amendment{
	OwnStraysWakePowers: {
		{"hold", "all of them are yours, and all are of its colour.", "and all of them are yours, even if some are strays."},
		{"stray", "but until it leaves nobody holds the domain, so nobody can wake its powers or win there.", "and helps that side to wake powers, but until it leaves nobody can win there."},
	},
	PlacerClaims: {{"claim", "The side whose peg is the first ever to stand in a domain", "The side that places the first peg ever to stand in a domain, whether light or dark,"}},
	PowersAvoidLastDomain: {
		{"placing", "They may go in the domain that you chose last time, and", "They may not go in the domain that you chose last time, but"},
	},
	FullDomainsAlwaysReset: {
		{"reset", "and it has both light and dark pegs,", "and nobody has won there,"},
		{"stray", "stays full.", "is reset."},
	},
	OpposingTakesBothShades: {{"opposing", "The other side's pegs stay.", "The other side loses its pegs there too."}},
	MissedTurnsAddUp:        {{"skips", "If both do so, it still misses only one.", "Missed turns add up, to six at most."}},
	BarsStopOwnShadeOnly:    {{"bar", "any peg there, even with a power, though it may remove one.", "its own pegs there, even with a power, though it may place the other side's, or remove one."}},
}

// Amendments lists what must change in the standard sheet's rules. The powers themselves are told by Text.
func (r *Rules) Amendments() (all []Amendment) {
	add := func(needed bool, entry, old, replacement string) {
		if needed {
			all = append(all, Amendment{entry, old, replacement})
		}
	}
	for ruling, amendments := range rulingAmendments {
		if r.Rulings[ruling] {
			all = append(all, amendments...)
		}
	}
	add(slices.Contains(r.At[:], None), "trigger", "Each god has two powers.", "A god has up to two powers.")
	add(r.At != standard.At, "trigger", "Each power wakes for you at most once in a turn.", "Each god's two and each god's four wake for you at most once in a turn.")
	var shelters, sequences []string
	for _, place := range r.PlacesOf(ShelteredRoots) {
		shelters = append(shelters, Counted(int(place.Pegs()), "peg")+" in "+place.God().Title())
	}
	if !slices.Equal(r.PlacesOf(ShelteredRoots), standard.PlacesOf(ShelteredRoots)) {
		add(true, "shelter", "two pegs in Melandru", prose.Listed(shelters, "or"))
		add(true, "shelter", "those two", "those")
		add(true, "reduce", "those two", "those")
	}
	add(r.IsOff(EarlyGrave), "shelter", "only Early Grave", "nothing")
	turns := r.Tunings[ShiningBulwark].Number
	add(turns != 2, "bar", "two more turns", Counted(turns, "more turn"))
	add(turns != 2, "skips", "a bar's two turns", "a bar's turns")
	add(r.Tunings[WildGrowth].Number > 1, "skips", "extra peg", "extra pegs")
	add(r.Tunings[GripOfEntropy].Number > 1 && !r.Rulings[MissedTurnsAddUp], "skips", "it still misses only one.", "the turns do not add up: it misses the larger number.")
	for w := range Powers {
		if r.IsSequence(w) {
			sequences = append(sequences, w.Title())
		}
	}
	add(len(sequences) > 2, "order", "Mirror Mask and Echoing Laughter", prose.Listed(sequences, "and"))
	return all
}

// Amend returns the text of one of the standard sheet's rules, as it is under these. It is empty if the rule can never apply.
func (r *Rules) Amend(entry, text string) string {
	switch {
	case r.IsStandard():
		return text
	case entry == "shelter" && r.IsOff(ShelteredRoots), entry == "bar" && r.IsOff(ShiningBulwark):
		return ""
	}
	for _, amendment := range r.Amendments() {
		if amendment.Entry == entry {
			text = strings.Replace(text, amendment.Old, amendment.New, 1)
		}
	}
	return r.Reword(text + r.switchedOffIn(text))
}

// switchedOffIn returns a sentence to follow a text, if that names any power which no god has.
func (r *Rules) switchedOffIn(text string) string {
	var off []string
	for w := range Powers {
		if r.IsOff(w) && strings.Contains(text, w.Title()) {
			off = append(off, w.Title())
		}
	}
	if off == nil {
		return ""
	}
	return " " + prose.Listed(off, "and") + either(len(off) == 1, " is", " are") + " switched off in this game."
}
