package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/record"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// Option is a setting fixed at the start of a game. Its fields are:
//
//	Key, Label string     // its name in records, and its name for players
//	Default    string     // the value that it takes if it is left out
//	Type       OptionType // which values it takes
//	Min, Max   int        // the range of an OptionNumber
//	Choices    []string   // every value allowed, or none for text and files
//	File       bool       // whether Type is OptionFile
//	Role       OptionRole // what it means outside its game, if anything
type Option = rules.Option

// OptionType is a string that says which values an option takes.
type OptionType = rules.OptionType

// The types of option.
const (
	// OptionChoice takes one of its Choices.
	OptionChoice OptionType = rules.OptionChoice
	// OptionNumber takes a whole number from Min to Max.
	OptionNumber OptionType = rules.OptionNumber
	// OptionSwitch takes "on" or "off".
	OptionSwitch OptionType = rules.OptionSwitch
	// OptionFile takes the text of a file, such as a map. An empty one means the game's own.
	OptionFile OptionType = rules.OptionFile
	// OptionText takes free text, which the game checks.
	OptionText OptionType = rules.OptionText
)

// OptionRole is a string that says what an option means to the code around the games.
type OptionRole = rules.OptionRole

// The roles. Most options have none.
const (
	// RoleFirstSeat marks the option whose value is the seat that moves first.
	RoleFirstSeat OptionRole = rules.RoleFirstSeat
	// RoleSeatCount marks the option whose value is the number of seats.
	RoleSeatCount OptionRole = rules.RoleSeatCount
)

// MaxFileSize is the largest file that an option takes, in bytes, once it is in UTF-8 with plain line endings and no space at their ends.
const MaxFileSize = record.MaxFileSize

// OptionError is the error of Start and Restart for an option that is refused.
type OptionError struct {
	Key string
	// Line is the line of the option's file that is at fault, from 1. It is 0 if no one line is.
	Line  int
	Cause string
}

func (e *OptionError) Error() string { return (*rules.BadOption)(e).Error() }

// completeOptions checks the options given, and fills in the defaults.
func completeOptions(game *rules.Game, given map[string]string) (rules.Values, error) {
	complete := make(rules.Values, len(game.Options))
	keys := make([]string, len(game.Options))
	for i, option := range game.Options {
		keys[i] = option.Key
		value, set := given[option.Key]
		if !set {
			value = option.Default
		}
		var err error
		if complete[option.Key], err = checkOption(option, value); err != nil {
			return nil, &OptionError{Key: option.Key, Cause: err.Error()}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if _, known := complete[key]; !known {
			cause := fmt.Sprintf("%s has no such option; its options are %s", game.Title, strings.Join(keys, ", "))
			return nil, &OptionError{Key: key, Cause: cause}
		}
	}
	return complete, nil
}

// checkOption returns the canonical form of a value that the option's declaration allows.
func checkOption(option Option, value string) (string, error) {
	switch option.Type {
	case OptionText:
		return value, nil
	case OptionFile:
		return record.FileText(value)
	}
	value = strings.ToLower(strings.TrimSpace(value))
	if slices.Contains(option.Choices, value) {
		return value, nil
	}
	allowed := strings.Join(option.Choices, " or ")
	if option.Type == OptionNumber && option.Max > option.Min+1 {
		allowed = fmt.Sprintf("a number from %d to %d", option.Min, option.Max)
	}
	return "", fmt.Errorf("%.40q is not allowed; use %s", value, allowed)
}
