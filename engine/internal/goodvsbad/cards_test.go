package goodvsbad

import (
	"errors"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

func TestGB21AFigureCarriesOneItemOfEachType(t *testing.T) {
	g := arrange(t, "sun hero wears 7 league boots", "sun hero wears shield", "sun holds pony", "sun holds super shield", "sun holds shield")
	g.refuses("play shield on hero", "GB-25", "Your Hero carries this Item already.").refuses("play horse on hero", "GB-26", "not in your hand")
	g.play("play pony on hero", "play super shield on hero").shows("sun hero", "Pony, Super Shield").discarded(itemDeck, "7 League Boots", "Shield")
}

func TestGB22EachItem(t *testing.T) {
	for seats, want := range map[int]int{4: 43, 5: 86} {
		begin(t, seats).equal("the number of Items", len(begin(t, seats).piles[itemDeck]), want)
	}
	for _, c := range []struct{ item, extra, bare, armoured string }{
		{"7 league boots", "roll 1", "sun8", "sun5"}, {"14 league boots", "roll 1 2", "sun10", "sun6"}, {"21 league boots", "roll 1 1 1", "sun10", "sun5"},
		{"pony", "", "sun7", "sun7"}, {"horse", "roll 1", "sun8", "sun8"}, {"brumby", "roll 1 2", "sun10", "sun10"},
	} {
		for end, worn := range map[string]string{c.bare: "weapon", c.armoured: "armour"} {
			g := arrange(t, "sun villain rests 1", "sun hero wears "+c.item, "sun hero wears "+worn).play("done", "roll 3 4")
			if c.extra != "" {
				g.play(c.extra)
			}
			g.play("move hero clockwise").shows("sun hero on " + end + ",")
		}
	}
	for _, c := range []struct{ winner, loser, shield, left string }{
		{"weapon", "pony", "", "Might 3"}, {"super weapon", "pony", "", "Might 2"}, {"super weapon", "armour", "", "Might 3"}, {"super weapon", "super armour", "", "Might 4"},
		{"super weapon", "shield", "roll 4", "Might 2"}, {"super weapon", "shield", "roll 5", "Might 3"}, {"super weapon", "super shield", "roll 6", "Might 4"},
	} {
		g := duel(t, "moon villain might 5", "sun hero wears "+c.winner, "moon villain wears "+c.loser).play("duel might", "roll 6 6", "roll 1 1 1 1 1")
		if c.shield != "" {
			g.play(c.shield)
		}
		g.done().shows("moon villain on moon", c.left)
	}
	landing(t, "hero", "sun3", "sun hero wears super weapon").play("draw coded note 6", "roll 1 1 1 3").asks("sun", raiseStep)
	arrange(t, "sun holds prophecy").play("play prophecy on star villain to moon").asks("sun", windowStep).shows("star villain on moon").discarded(itemDeck, "Prophecy")
	arrange(t, "sun holds traps", "sun holds fortifications", "sun hero at sun1", "sun villain at sun2").play("play traps", "play fortifications").shows("sun   .(fortification) .(trap)")
}

func TestGB23ShieldsAndMarkers(t *testing.T) {
	duel(t, "moon villain wears shield", "moon villain wears armour").play("duel might", "roll 6 6", "roll 1 1").done()
	g := arrange(t, "sun hero wears shield", "sun villain rests 1")
	g.monsters = 2
	g.play("done", "roll 1 2", "move hero clockwise", "draw laser maze 32", "roll 1 1 1 1", "roll 5").done().shows("sun hero on sun,", "Agility 2, Might 2, Smarts 2, Flight 2")

	g = arrange(t, "sun1 marked fortifications", "sun4 marked traps", "sun marked traps", "sun holds traps").refuses("play traps", "GB-25", "can hold only one").play("done", "roll 2 3")
	g.play("move hero clockwise").shows("sun hero on sun4").play("move villain clockwise").shows("sun  (trap) -1 . E +1 .").discarded(itemDeck, "Traps", "Fortifications")
	landing(t, "hero", "sun4", "sun4 marked traps").shows("sun   . . E +1(trap)")
}

func TestGB24EachEvent(t *testing.T) {
	begin(t, 6).equal("the number of Events", len(begin(t, 6).piles[eventDeck]), 59)
	with := func(name string) *table {
		return arrange(t, "sun holds "+name, "sun1 good 1", "sun2 good 5", "sun4 bad 2", "sun5 bad 6", "sun7 bad 1", "moon hero at star1")
	}
	with("goodness").offers("play goodness on sun1", "play goodness on sun2", "done").play("play goodness on sun1").shows("sun   +2 +5")
	with("badness").offers("play badness on sun4", "play badness on sun7", "done").play("play badness on sun4").shows("sun   +1 +5 E -3")
	with("wave of goodness").play("play wave of goodness", "tile cure").shows("sun   +2 +6 E -2").asks("sun", windowStep)
	with("wave of badness").play("play wave of badness").shows("sun   +1 +5 E -3 -6 F -2")
	with("teleport").offers("play teleport on moon", "done").play("play teleport on moon").shows("moon hero on moon").shows("moon villain on star1")
	with("extension").equal("the card's text", with("extension").seen("sun").Players[0].Hand[0].Text, "Every road between two bases gains 6 spaces, if it has fewer than 29.")
	with("extension").play("play extension").shows("star  . . E . . F . . G . . F . . E . .,").discarded(eventDeck, "Extension")
	for name, drawn := range map[string]string{"weak monsters": "coded note 6", "strong monsters": "laser maze 16"} {
		with(name).play("play "+name, "done", "roll 3 3", "move hero clockwise", "draw "+drawn)
	}
}

func TestGB25ACardNeedsSomethingToAffectAndMonstersAddUp(t *testing.T) {
	g := arrange(t, "sun holds goodness", "sun holds wave of badness", "sun holds teleport").offers("done").refuses("play goodness on sun1", "GB-25", "no Good space")
	g.equal("the reason", g.seen("sun").Players[0].Hand[0].Unplayable, "There is no Good space on the board yet.")

	g = arrange(t, "sun holds extension", "sun holds extension", "sun holds extension", "sun holds extension", "sun11 good 3", "moon hero at sun11")
	g.play("play extension", "play extension", "play extension").refuses("play extension", "GB-25", "longest").shows("sun   . . E . . F . . G . +3 H . . H").shows("moon hero on sun11")

	g = arrange(t, "sun holds strong monsters", "sun holds strong monsters", "sun holds strong monsters", "sun holds weak monsters")
	g.play("play strong monsters", "play strong monsters", "play strong monsters", "play weak monsters", "done", "roll 1 2", "move hero clockwise", "draw laser maze 16")
	g.equal("the shift", g.monsters, 0)
}

func TestABadFileIsRefusedWithItsLineAndCause(t *testing.T) {
	files := map[string]string{"cards": builtInCards, "board": builtInBoard}
	for _, c := range []struct{ key, right, wrong, cause string }{
		{"cards", `kind = "mount", power = 3`, `kind = "steed", power = 3`, `"kind" must be a kind of item (`},
		{"cards", `kind = "mount", power = 3`, `kind = "mount", power = 1`, `"power" must be from 2 to 6`},
		{"cards", `kind = "teleport"`, `kind = "teleport", power = 2`, `"power" must be left out of a card of the kind "teleport"`},
		{"cards", `"teleport", copies = 10`, `"teleport", copies = 0`, `"copies" must be from 1 to 30`},
		{"cards", `"teleport", copies = 10`, `"teleport", copies = "ten"`, "wrong kind of value"},
		{"cards", `"teleport", copies`, `"teleport", cpoies`, "check its spelling"},
		{"cards", `"Brumby"`, `"horse"`, "called horse already"},
		{"cards", `"Brumby"`, `"No #1"`, "will not do as a card's name"},
		{"cards", `"Brumby"`, `"-Brumby"`, "will not do as a card's name"},
		{"cards", `"Brumby"`, `""`, "will not do as a card's name"},
		{"cards", `"Brumby"`, `"` + strings.Repeat("é", 31) + `"`, "will not do as a card's name"},
		{"cards", `"G", name = "Laser Maze"`, `"J", name = "Laser Maze"`, `"deck" must be E, F, G or H, and is "J"`},
		{"cards", `stat = "might", target = 13`, `stat = "luck", target = 13`, `"stat" must be agility, might or smarts, and is "luck"`},
		{"cards", `target = 13`, `target = -1`, `"target" must be from 1`},
		{"cards", `["drain", "blight"]`, `["drain", "blite"]`, `an entry of "traits" must be pair, drain, break or blight, and is "blite"`},
		{"board", `[17, 11, 5, 5, 5]`, `[17, 11]`, "five lengths"},
		{"board", `[17, 11, 5, 5, 5]`, `[17, 11, 5, 0, 5]`, `an entry of "connectors" must be from 1 to 35, and is 0`},
		{"board", `encounter_every = 3`, `encounter_every = 0`, "must be from 2"},
		{"board", `grow_by = 6`, `grow_by = -6`, "must be from 1"},
		{"board", `grow_below = 29`, `grow_below = 31`, "grows past 35"},
	} {
		before, _, _ := strings.Cut(files[c.key], c.right)
		_, err := start(Game.Version, map[string]string{"players": "2", c.key: strings.Replace(files[c.key], c.right, c.wrong, 1)})
		if bad, ok := errors.AsType[*rules.BadOption](err); !ok || bad.Key != c.key || bad.Line != 1+strings.Count(before, "\n") || !strings.Contains(bad.Cause, c.cause) {
			t.Errorf("%s gave: %v", c.wrong, err)
		}
	}
	for cause, cards := range map[string]string{
		"dealt 40 Items":          strings.Replace(builtInCards, `"prophecy", copies = 10`, `"prophecy", copies = 1`, 1),
		"deck H has no Encounter": strings.ReplaceAll(builtInCards, `deck = "H"`, `deck = "G"`),
	} {
		if _, err := start(Game.Version, map[string]string{"players": "4", "cards": cards}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
