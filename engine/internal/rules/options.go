package rules

import (
	"fmt"
	"strconv"
)

// Option is a setting fixed at the start of a game. A game declares one with Choice, Number, Switch, File or Text.
type Option struct {
	Key     string
	Label   string
	Default string
	// Choices lists the values allowed, for a number and a switch too. It is empty for text and files.
	Choices []string
	// File is true if Type is OptionFile.
	File bool
	Role OptionRole
	Type OptionType
	// Min and Max are the least and the greatest value of an OptionNumber.
	Min, Max int
}

// OptionType says which values an option takes.
type OptionType string

// The types of option.
const (
	OptionChoice OptionType = "choice"
	OptionNumber OptionType = "number"
	OptionSwitch OptionType = "switch"
	OptionFile   OptionType = "file"
	OptionText   OptionType = "text"
)

// OptionRole says what an option means to the code around the games.
type OptionRole string

// The roles. Most options have none.
const (
	RoleFirstSeat OptionRole = "first-seat"
	RoleSeatCount OptionRole = "seat-count"
)

// The values of a switch.
const (
	On  = "on"
	Off = "off"
)

// Choice returns an option that takes one of a list of words.
func Choice(key, label, byDefault string, choices []string) Option {
	return Option{Type: OptionChoice, Key: key, Label: label, Default: byDefault, Choices: choices}
}

// Range is the whole numbers from Min to Max, both included.
type Range struct{ Min, Max int }

// Number returns an option that takes a whole number.
func Number(key, label string, byDefault int, allowed Range) Option {
	option := Option{Type: OptionNumber, Key: key, Label: label, Default: strconv.Itoa(byDefault), Min: allowed.Min, Max: allowed.Max}
	for number := allowed.Min; number <= allowed.Max; number++ {
		option.Choices = append(option.Choices, strconv.Itoa(number))
	}
	return option
}

// Switch returns an option that is On or Off.
func Switch(key, label, byDefault string) Option {
	return Option{Type: OptionSwitch, Key: key, Label: label, Default: byDefault, Choices: []string{On, Off}}
}

// File returns an option that takes a content file, such as a map. Start reads it with package content.
func File(key, label string) Option {
	return Option{Type: OptionFile, Key: key, Label: label, File: true}
}

// Text returns an option that takes free text, which Start checks.
func Text(key, label string) Option { return Option{Type: OptionText, Key: key, Label: label} }

// WithRole returns the option with a role. It is no method, since the engine exports Option's methods.
func WithRole(role OptionRole, option Option) Option {
	option.Role = role
	return option
}

// Values holds the value of every option by its key, checked against the option's declaration.
type Values map[string]string

// On reports whether a switch is on.
func (v Values) On(key string) bool { return v[key] == On }

// Number returns an option's value as a number, or 0 for a choice that is a word, such as "unlimited".
func (v Values) Number(key string) int {
	number, _ := strconv.Atoi(v[key])
	return number
}

// BadOption says which option is wrong, so that a record can point at its line.
type BadOption struct {
	Key string
	// Line is the line of a file's value that is at fault, from 1, or else 0.
	Line  int
	Cause string
}

func (b *BadOption) Error() string {
	if b.Line > 0 {
		return fmt.Sprintf("%s, line %d: %s", b.Key, b.Line, b.Cause)
	}
	return b.Key + ": " + b.Cause
}
