package guided

import (
	"regexp"
	"strings"

	"github.com/a-h/templ"
)

// phrase is a run of an instruction's words. At most one of button, pick, square and face is set, and names a control.
type phrase struct {
	text string
	// button is how a button's label begins, and within is the half-made choice whose panel has it, if that matters.
	button, within string
	// pick is the half-made choice that a tap makes.
	pick string
	// square is the move that a tap on a square of the map makes.
	square string
	// face is one on the dice pad.
	face string
}

var controlMark = regexp.MustCompile(`\[[^]]+]|\{[^}]+}|<[1-6]>`)

// parseAsk splits a task's instruction at its controls, which are marked in the order that they are tapped:
// [Label] or [Label|choice] is a button, {words|choice} a place or piece to pick, {e5} a square, and <3> a die's face.
// [words=Label] is a button that shows a sign in place of its label.
func parseAsk(t task) (phrases []phrase) {
	done := 0
	for _, at := range controlMark.FindAllStringIndex(t.Ask, -1) {
		words, choice, hasChoice := strings.Cut(t.Ask[at[0]+1:at[1]-1], "|")
		control := phrase{text: words}
		switch opening := t.Ask[at[0]]; {
		case opening == '[':
			control.button, control.within = words, choice
			if shown, label, differs := strings.Cut(words, "="); differs {
				control.text, control.button = shown, label
			}
		case opening == '<':
			control.face = words
		case hasChoice:
			control.pick = choice
		default:
			control.square = t.Move
		}
		phrases, done = append(phrases, phrase{text: t.Ask[done:at[0]]}, control), at[1]
	}
	return append(phrases, phrase{text: t.Ask[done:]})
}

// attributes tell guided.js which control a phrase names. Plain words have none.
func (p phrase) attributes() (all templ.OrderedAttributes) {
	for _, field := range [][2]string{{"button", p.button}, {"within", p.within}, {"pick", p.pick}, {"square", p.square}, {"face", p.face}} {
		if field[1] != "" {
			all = append(all, templ.KeyValue[string, any]{Key: "data-names-" + field[0], Value: field[1]})
		}
	}
	return all
}
