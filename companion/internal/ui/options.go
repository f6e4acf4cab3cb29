package ui

import (
	"slices"

	"github.com/pegwarden/pegwarden/engine"
)

// OptionWithRole returns the option of a game that has a role, or nil.
func OptionWithRole(info engine.Info, role engine.OptionRole) *engine.Option {
	if at := slices.IndexFunc(info.Options, func(option engine.Option) bool { return option.Role == role }); at >= 0 {
		return &info.Options[at]
	}
	return nil
}
