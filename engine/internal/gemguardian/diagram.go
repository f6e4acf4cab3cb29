package gemguardian

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// Diagram writes a piece as the first two letters of its name, in capitals for North.
func (s *state) Diagram(viewer rules.Seat) string {
	view := s.knownTo(viewer).show()
	marks := map[string]string{}
	for _, at := range view.Blood {
		marks[at] = " %"
	}
	var notes strings.Builder
	for _, seat := range seats {
		own := view.Sides[string(seat)]
		for _, at := range own.Mines {
			marks[at] = " *"
		}
		for _, spell := range slices.Sorted(maps.Keys(own.Unlisted)) {
			own.Reserve = append(own.Reserve, fmt.Sprint(own.Unlisted[spell], " more of ", spell))
		}
		fmt.Fprintf(&notes, "%s: reserve: %s; wishes: %d\n", seat, cmp.Or(strings.Join(own.Reserve, ", "), "empty"), own.Wishes)
	}
	for _, p := range view.Pieces {
		if marks[p.Square] = p.ID[len(p.Side)+1:][:2]; p.Side == north.String() {
			marks[p.Square] = strings.ToUpper(marks[p.Square])
		}
		fmt.Fprintf(&notes, "%s: %s\n", p.ID, strings.Join(describe(p, view.Guardian), ", "))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s, round %d\n  ", cmp.Or(view.Map.Name, "The realm"), view.Round)
	for column := range s.realm.width {
		fmt.Fprintf(&text, "  %c", 'a'+column)
	}
	for row, terrain := range view.Map.Rows {
		fmt.Fprintf(&text, "\n%2d", len(view.Map.Rows)-row)
		for column := range terrain {
			fmt.Fprintf(&text, " %2s", cmp.Or(marks[view.Map.Square(column, row)], terrain[column:column+1]))
		}
	}
	return text.String() + "\n" + notes.String()
}

func describe(p public.Piece, guardian string) []string {
	facts := []string{cmp.Or(p.Square, "unseen")}
	if p.Dead {
		facts[0] = "dead"
	}
	flags := map[string]bool{"the guardian": p.ID == guardian, "wounded": p.Wounded, "water": p.Water, "lost": p.Lost, "controlled": p.Controlled, p.Form: p.Form != ""}
	for _, flag := range slices.Sorted(maps.Keys(flags)) {
		if flags[flag] {
			facts = append(facts, flag)
		}
	}
	for _, effect := range slices.Sorted(maps.Keys(p.Effects)) {
		facts = append(facts, fmt.Sprint(effect, " ", p.Effects[effect]))
	}
	return facts
}
