package goodvsbad

import _ "embed" // for go:embed

// GuidedGame is the script of this game's guided first game. docs/guided-games.md describes its format.
//
//go:embed guided_game.toml
var GuidedGame string
