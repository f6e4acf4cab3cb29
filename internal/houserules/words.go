package houserules

import (
	"fmt"
	"strings"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Number writes a count of up to six as a word.
func Number(count int) string {
	return [...]string{"none", "one", "two", "three", "four", "five", "six"}[count]
}

// Counted writes a count of up to six with its noun, as in "two pegs".
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return Number(count) + " " + noun
}

// Turns writes a number of missed turns: "a turn", "two turns".
func Turns(count int) string { return either(count == 1, "a turn", Counted(count, "turn")) }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Reach says how many pegs a domain must have for Mercy or Judgment to reduce it.
func (r *Rules) Reach(w Power) string {
	switch count := r.Tunings[w].Number; {
	case w == Judgment && count == pegs.HolesPerDomain:
		return "six pegs"
	case w == Judgment:
		return Number(count) + " or more pegs"
	case count == 1:
		return "one peg"
	default:
		return "one " + either(count == 2, "or ", "to ") + Number(count) + " pegs"
	}
}

func nextTurns(count int) string {
	return either(count == 1, "its next turn", "its next "+Counted(count, "turn"))
}

// Text says what the power at a place does. It is complete, since a player may read it alone.
func (r *Rules) Text(place Place) string { return r.Reword(r.text(place)) }

func (r *Rules) text(place Place) string {
	w := r.At[place]
	if w == None {
		return ""
	}
	optional, count := r.Tunings[w].Optional, r.Tunings[w].Number
	you := either(optional, "You may ", "You must ")
	const reduced = " is emptied, and gets back one peg of the side that has the claim there, which is the side that came to it first. "
	switch w {
	case GripOfEntropy:
		return either(optional, "You may make the other side miss ", "The other side misses ") + nextTurns(count) + "."
	case EarlyGrave:
		return you + "choose one domain, and take every peg out of it. Even sheltered pegs come out."
	case Mercy:
		return you + "reduce all the other domains that have " + r.Reach(w) + ": each" + reduced +
			either(optional, "You reduce all of them or none. ", "") + "Sheltered pegs stay."
	case Judgment:
		return either(optional, "If you choose, every", "Every") + " domain with " + r.Reach(w) + ", " + place.God().Title() + " included, is reduced: it" + reduced +
			either(optional, "", "You cannot refuse this. ") + "Sheltered pegs stay."
	case ShelteredRoots:
		return you + "shelter those " + Counted(int(place.Pegs()), "peg") + ". From then on, " +
			either(r.IsOff(EarlyGrave), "nothing", "only Early Grave") + " can remove them."
	case WildGrowth:
		return either(optional, "If you choose, then on", "On") + " your next turn you place " + Counted(count, "extra peg") +
			". As always, you may not place in the same domain twice running."
	case ShiningBulwark:
		return you + "bar one domain. The other side may not place " + either(r.Rulings[BarsStopOwnShadeOnly], "its own pegs", "any peg") + " there for " + nextTurns(count) + "."
	default:
		return you + r.movingText(w, count) + either(optional && r.IsSequence(w) && (count > 1 || w == MirrorMask), " Once you have begun, you must finish.", "")
	}
}

// movingText is for the powers that place or remove pegs one at a time.
func (r *Rules) movingText(w Power, count int) string {
	each := either(count == 1, "It", "Each")
	switch {
	case w == FuriousHammer:
		return "remove " + Counted(count, "peg") + " from the board. " + each + " may be the other side's or your own, but not a sheltered one."
	case w == BrimstoneEffigy:
		return "put " + Counted(count, "spare peg") + ", light or dark and of any colour, into any domain. If " + either(count == 1, "it", "one") +
			" is not of that domain's colour, it is a stray, and nobody " +
			either(r.Rulings[OwnStraysWakePowers], "can win", "holds") + " the domain while it is there."
	case w == MirrorMask:
		return fmt.Sprintf("place %s and %s, in %s order. They may go in the same domain or in different ones.",
			Counted(count, "light peg"), Counted(count, "dark peg"), either(count == 1, "either", "any"))
	case w == EchoingLaughter && count == 1:
		return "place one peg, light or dark. If it is the other side's peg, that side misses its next turn."
	case w == EchoingLaughter:
		return fmt.Sprintf("place %s, each in a different domain. Each may be light or dark. If %s are the other side's pegs, that side misses its next turn.",
			Counted(count, "peg"), All(count))
	default:
		return "place " + Counted(count, "more peg") + either(r.Rulings[HealingEitherShade], ", light or dark", " of your own") + either(count == 1, ", at once. ", ". ") +
			each + either(r.Rulings[PowersAvoidLastDomain], " must avoid the domain that you chose last.", " may go in the domain where you have just played.")
	}
}

// All writes "both", or "all three" and so on.
func All(count int) string { return either(count == 2, "both", "all "+Number(count)) }

// amount is the setting of a power's dial in words, such as "two pegs".
func (r *Rules) amount(w Power) string {
	if w == Mercy || w == Judgment {
		return r.Reach(w)
	}
	return Counted(r.Tunings[w].Number, strings.TrimSuffix(w.Dial().Key, "s"))
}

// effect says what that setting makes a power do, such as "removes two pegs".
func (r *Rules) effect(w Power) string {
	switch amount := r.amount(w); w {
	case GripOfEntropy:
		return "makes the other side miss " + amount
	case Mercy, Judgment:
		return "reduces domains that have " + amount
	case FuriousHammer:
		return "removes " + amount
	case WildGrowth:
		return "adds " + amount + " to your next turn"
	case MirrorMask:
		return "places " + amount + " of each shade"
	case ShiningBulwark:
		return "bars a domain for " + amount
	default:
		return "places " + amount
	}
}

// Summary has a sentence for each difference from the standard game.
func (r *Rules) Summary() (sentences []string) {
	say := func(changed bool, format string, args ...any) {
		if changed {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	for _, n := range r.namings() {
		say(n.isNew(), "%s is called %s.", n.authors, n.tables)
	}
	for place := range Places {
		say(r.At[place] != standard.At[place], "%s in %s wake %s, instead of %s.", prose.Capital(Counted(int(place.Pegs()), "peg")), r.Gods[place.God()],
			either(r.At[place] == None, "nothing", r.Name(r.At[place])), r.Name(standard.At[place]))
	}
	for w := range Powers {
		tuning, usual := r.Tunings[w], standard.Tunings[w]
		say(r.IsOff(w), "%s is switched off.", tuning.Name)
		say(tuning.Optional != usual.Optional, "%s %s.", tuning.Name, either(tuning.Optional, "is optional", "cannot be refused"))
		say(tuning.Number != usual.Number, "%s %s, instead of %s.", tuning.Name, r.effect(w), standard.amount(w))
	}
	for ruling := range Rulings {
		say(r.Rulings[ruling], "%s", r.Reword(ruling.Text()))
	}
	return sentences
}
