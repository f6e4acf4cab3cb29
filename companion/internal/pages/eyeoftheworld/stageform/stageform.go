// Package stageform is the form that changes a stage on a phone: its sides, characters, objectives and numbers.
//
// A stage has hundreds of values, so the form shows a list of its entries, and opens one at a time. The rest
// travel in a hidden field, as the text of a file that need not yet be playable.
package stageform

import (
	"errors"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// The form's own fields. Those of the open entry begin with fieldPrefix.
const (
	draftField, openField, faultField = "draft", "open", "fault"
	fieldPrefix                       = "entry-"
)

const gameID = "eyeoftheworld"

// New returns the form of the option "stage".
func New() ui.FileForm {
	return ui.FileForm{
		About: "A stage is a map with two to six sides, their characters and their ways to win. To use another map, load a file that has it.",
		Read:  read, Draw: draw, Edit: edit, Write: write,
	}
}

func read(file string) (map[string]string, error) {
	d, err := draftOf(map[string]string{"stage": file})
	if err != nil {
		return nil, err
	}
	return map[string]string{draftField: d.text()}, nil
}

// draftOf returns the stage that a game with some options would have.
func draftOf(options map[string]string) (*draft, error) {
	game, err := engine.Start(gameID, options)
	if err != nil {
		return nil, err
	}
	return parse(game.Options()["stage"])
}

// place names an entry: "side 2", or "numbers 0".
type place struct {
	kind string
	at   int
}

// unadded is the number of an entry that joins the stage only if it is kept.
const unadded = -1

func placeOf(text string) place {
	kind, number, _ := strings.Cut(text, " ")
	at, _ := strconv.Atoi(number)
	return place{kind, at}
}

func (p place) String() string { return p.kind + " " + strconv.Itoa(p.at) }

// open returns the entry at a place, having added it if it is new.
func (d *draft) open(p place) *entry {
	if p.at == unadded {
		p = d.add(p.kind)
	}
	return d.entryAt(p)
}

// current returns the draft, with what has been typed into the open entry.
func current(values map[string]string) (*draft, error) {
	d, err := parse(values[draftField])
	if err != nil {
		return nil, errors.New("the form has lost its stage, so load the page again")
	}
	if open := d.open(placeOf(values[openField])); open != nil {
		err = open.take(values)
	}
	return d, err
}

func write(values map[string]string) (string, error) {
	d, err := current(values)
	if err != nil {
		return "", errors.New(sentenceOf(err))
	}
	return d.text(), nil
}

func sentenceOf(err error) string { return ui.Capital(err.Error()) + "." }

// edit acts on a button. If the open entry is refused, it stays open as it was typed.
func edit(values map[string]string) {
	verb, rest, _ := strings.Cut(values["edit"], " ")
	open := placeOf(values[openField])
	if verb == "cancel" || verb == "remove" {
		values[openField] = ""
	}
	d, err := current(values)
	if verb == "book" {
		d, err = draftOf(map[string]string{"book": rest})
	}
	if err != nil {
		values[faultField] = sentenceOf(err)
		return
	}
	next := ""
	switch verb {
	case "open":
		next = rest
	case "add":
		next = place{rest, unadded}.String()
	case "remove":
		d.remove(open)
	case "earlier":
		d.moveEarlier(open)
	}
	values[draftField], values[openField], values[faultField] = d.text(), next, ""
}

func draw(values map[string]string) templ.Component {
	d, err := parse(values[draftField])
	if err != nil {
		return lostForm()
	}
	at := placeOf(values[openField])
	open := d.open(at)
	// A stage that is refused as it is saved has its fault at the top of the page already.
	if open == nil && values["edit"] == "" {
		return overview(d, "")
	} else if open == nil {
		return overview(d, faultOf(values[draftField]))
	}
	// A form that was sent and refused is shown as it was typed.
	if values[faultField] != "" || values["edit"] == "" {
		open.show(values)
	}
	return entryForm(values[draftField], at, open, values[faultField])
}

// faultOf says why a stage cannot be played yet, or returns "". The form has no lines to point at.
func faultOf(text string) string {
	_, err := engine.Start(gameID, map[string]string{"stage": text})
	if bad, ok := errors.AsType[*engine.OptionError](err); ok {
		return bad.Cause
	} else if err != nil {
		return err.Error()
	}
	return ""
}
