package engine_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
)

func TestChangingADescriptionLeavesTheCatalogAlone(t *testing.T) {
	before, err := json.Marshal(engine.Games())
	if err != nil {
		t.Fatal(err)
	}
	for _, info := range engine.Games() {
		clear(info.Options[0].Choices)
		clear(info.Options)
		clear(info.Sheet[0].Entries)
		clear(info.Sheet)
	}
	if after, _ := json.Marshal(engine.Games()); string(after) != string(before) {
		t.Error("a caller changed the catalog")
	}
}

func TestAnOptionTakesWhatItsTypeDeclares(t *testing.T) {
	for _, c := range []struct{ game, key, value, want string }{
		{"sixgods", "first", " Dark ", "dark"},
		{"sixgods", "first", "blue", `first: "blue" is not allowed; use light or dark`},
		{"sixgods", "opposing", "OFF", "off"},
		{"sixgods", "opposing", "true", `opposing: "true" is not allowed; use on or off`},
		{"sixgods", "pieces", "3", `pieces: "3" is not allowed; use 1 or 2`},
		{"sixgods", "setup", "Light  Lys 2", "light lyssa 2"},
		{"goodvsbad", "players", "6", "6"},
		{"goodvsbad", "players", "1", `players: "1" is not allowed; use a number from 2 to 6`},
		{"goodvsbad", "players", "7", `players: "7" is not allowed; use a number from 2 to 6`},
		{"goodvsbad", "players", "2.5", `players: "2.5" is not allowed; use a number from 2 to 6`},
		{"goodvsbad", "board", "\x89PNG\x00", "board: this is not a text file; save it as plain text"},
	} {
		var got string
		if game, err := engine.Start(c.game, map[string]string{c.key: c.value}); err != nil {
			got = err.Error()
		} else {
			got = game.Options()[c.key]
		}
		if got != c.want {
			t.Errorf("%s: %q gave %q, want %q", c.key, c.value, got, c.want)
		}
	}
}

func TestAnOptionWithARoleDoesWhatTheRoleSays(t *testing.T) {
	tried := map[engine.OptionRole]bool{}
	for _, info := range engine.Games() {
		for _, option := range slices.DeleteFunc(info.Options, func(o engine.Option) bool { return o.Role == "" }) {
			for _, value := range option.Choices {
				game, err := engine.Start(info.ID, map[string]string{option.Key: value})
				if err != nil {
					t.Fatal(err)
				}
				if tried[option.Role] = true; valueOfRole(game, option.Role) != value {
					t.Errorf("%s with %s: %s has %s", info.ID, option.Key, value, valueOfRole(game, option.Role))
				}
			}
		}
	}
	if !tried[engine.RoleFirstSeat] || !tried[engine.RoleSeatCount] {
		t.Errorf("the only roles declared are %v", tried)
	}
}

func valueOfRole(game *engine.Game, role engine.OptionRole) string {
	switch view := game.View(engine.Referee); {
	case role == engine.RoleSeatCount:
		return strconv.Itoa(len(game.Seats()))
	case view.Dice != nil:
		return view.Dice.Seat
	default:
		return *view.ToMove
	}
}
