package goodvsbad

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	rules "github.com/pegwarden/pegwarden/engine/goodvsbad"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// copiesByLevel is how many of each Good or Bad tile are printed. Low levels are by far the commonest.
var copiesByLevel = [topLevel + 1]int{1: 16, 2: 8, 3: 4, 4: 2, 5: 2, 6: 2}

const lastRound = 40

// roundNotes mark the rounds in which the Showdown's rules change.
var roundNotes = map[int]string{8: "Tour cards face up", 14: "Showdown", lastRound: "Last round"}

// paperKit is a game's start, as the printed kit needs it.
type paperKit struct {
	table
	showdown bool
}

func kitFor(book ui.Rulebook) paperKit {
	return paperKit{table{View: new(stateOf(book.View)), scene: ui.NoScene()}, book.Options["showdown"] != "off"}
}

func (k paperKit) roadLength() int { return len(k.Spaces)/len(k.Players) - 1 }

func (k paperKit) seatTitles() string {
	titles := make([]string, len(k.Players))
	for i, p := range k.Players {
		titles[i] = ui.Capital(p.Seat)
	}
	return prose.Listed(titles, "and")
}

func (k paperKit) firstPlayerRule() string {
	faces := make([]string, len(k.Players))
	for i, p := range k.Players {
		faces[i] = fmt.Sprint(i+1, " is ", ui.Capital(p.Seat))
	}
	if len(faces) < len(emblems) {
		return prose.Listed(faces, "and") + ". Roll again on any other number."
	}
	return prose.Listed(faces, "and") + "."
}

// deckRule tells an Encounter space's deck from its distance, since that changes as the roads grow. It is
// empty for a board with no such space.
func (k paperKit) deckRule() string {
	spaces := slices.Concat(k.Spaces, k.Spare)
	first := slices.IndexFunc(spaces, func(space rules.Space) bool { return space.Kind == "encounter" })
	if first < 0 {
		return ""
	}
	_, number := splitSpace(spaces[first].Name)
	every, _ := strconv.Atoi(number)
	return fmt.Sprintf("Count the steps from the Encounter space to the nearer base. Up to %d is deck E, up to %d is deck F, up to %d is deck G, and any more is deck H.",
		every, 2*every, 3*every)
}

// firstSentence is all of a space's rule that its tile has room for.
func firstSentence(text string) string {
	first, _, _ := strings.Cut(text, ". ")
	return strings.TrimSuffix(first, ".") + "."
}
