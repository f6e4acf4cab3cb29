package houserules

import (
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/tomltext"
)

// Changes is how some rules differ from the standard ones. It has the fields of a view's HouseRules, and so converts to and from that.
type Changes struct {
	Places   map[string]string
	Names    map[string]string
	Optional map[string]bool
	Numbers  map[string]int
	Rulings  map[string]bool
}

func note[V comparable](changes *map[string]V, key string, value, usual V) {
	if value == usual {
		return
	}
	if *changes == nil {
		*changes = map[string]V{}
	}
	(*changes)[key] = value
}

// Changes returns nil for the standard rules.
func (r *Rules) Changes() *Changes {
	if r.IsStandard() {
		return nil
	}
	var c Changes
	for god := range pegs.God(pegs.Gods) {
		note(&c.Names, god.String(), r.Gods[god], god.Title())
	}
	for place := range Places {
		note(&c.Places, place.String(), r.At[place].String(), standard.At[place].String())
	}
	for w := range Powers {
		tuning, usual := r.Tunings[w], standard.Tunings[w]
		note(&c.Names, w.String(), tuning.Name, usual.Name)
		note(&c.Optional, w.String(), tuning.Optional, usual.Optional)
		note(&c.Numbers, w.String(), tuning.Number, usual.Number)
	}
	for ruling := range Rulings {
		note(&c.Rulings, ruling.String(), r.Rulings[ruling], false)
	}
	return &c
}

func apply[V any](changes map[string]V, key string, into *V) {
	if value, changed := changes[key]; changed {
		*into = value
	}
}

// Rules is the inverse of Rules.Changes. What it returns may be shared, and must not be changed.
func (c *Changes) Rules() *Rules {
	if c == nil {
		return &standard
	}
	r := standard
	for god := range pegs.God(pegs.Gods) {
		apply(c.Names, god.String(), &r.Gods[god])
	}
	for place := range Places {
		id := c.Places[place.String()]
		for w := range Powers + 1 {
			if w.String() == id {
				r.At[place] = w
			}
		}
	}
	for w := range Powers {
		apply(c.Names, w.String(), &r.Tunings[w].Name)
		apply(c.Optional, w.String(), &r.Tunings[w].Optional)
		apply(c.Numbers, w.String(), &r.Tunings[w].Number)
	}
	for ruling := range Rulings {
		r.Rulings[ruling] = c.Rulings[ruling.String()]
	}
	return &r
}

// table gathers the lines under one heading of a file.
type table []string

func (t *table) add(changed bool, key, value string) {
	if changed {
		*t = append(*t, key+" = "+value)
	}
}

func (t table) under(heading string) string {
	if len(t) == 0 {
		return ""
	}
	return "\n[" + heading + "]\n" + strings.Join(t, "\n") + "\n"
}

// File writes the rules as the option "powers" takes them, with only what has been changed.
func (r *Rules) File() string {
	var text strings.Builder
	text.WriteString("# House rules for Six Gods' Wrath. Whatever is left out stays as it is.\n")
	for god := range pegs.God(pegs.Gods) {
		var t table
		t.add(r.Gods[god] != god.Title(), "name", tomltext.Quote(r.Gods[god]))
		for _, place := range []Place{PlaceOf(god, 2), PlaceOf(god, 4)} {
			t.add(r.At[place] != standard.At[place], place.Key(), tomltext.Quote(r.At[place].Title()))
		}
		text.WriteString(t.under(god.String()))
	}
	for w := range Powers {
		var t table
		tuning, usual := r.Tunings[w], standard.Tunings[w]
		t.add(tuning.Name != usual.Name, "name", tomltext.Quote(tuning.Name))
		t.add(tuning.Optional != usual.Optional, "optional", strconv.FormatBool(tuning.Optional))
		t.add(tuning.Number != usual.Number, w.Dial().Key, strconv.Itoa(tuning.Number))
		text.WriteString(t.under(w.String()))
	}
	var t table
	for ruling := range Rulings {
		t.add(r.Rulings[ruling], ruling.String(), "true")
	}
	return text.String() + t.under("rulings")
}
