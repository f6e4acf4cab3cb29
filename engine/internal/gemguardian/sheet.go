package gemguardian

import (
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

// sheet keeps the author's rules and ours in entries of their own, so that each can be marked.
var sheet = []rules.Section{spellSection(), goalSection, turnSection, combatSection, magicSection, regionSection}

// spellSection follows each of the author's spells with how it is played here.
func spellSection() rules.Section {
	section := spells.Sheet()
	book := section.Entries
	section.Entries = nil
	for spell, entry := range book {
		section.Entries = append(section.Entries, entry, rules.SuppliedEntry(entry.ID+"-played", entry.Title, entry.Ruling, asPlayed[spell]))
	}
	return section
}

var asPlayed = [spells.Count]string{
	spells.Control:        "A foe takes one action as your piece, with this turn's roll. It must end on open ground.",
	spells.Freezing:       "A foe is frozen for 2 rounds. Or the lake, if within 3, is plain for 2 rounds.",
	spells.Speed:          "For 2 rounds a friend moves twice as far, and swamp and lake do not slow it.",
	spells.Transportation: "A friend or a foe goes to an open square within 5 of where it stands.",
	spells.Flying:         "A friend flies for 3 rounds.",
	spells.Transformation: "For 3 rounds a friend is an eagle (flies), a bear (+2) or an otter (swims freely), with reach 1 and no weapon.",
	spells.Invisibility:   "A friend on ground is unseen for 4 rounds, or until it attacks, casts or leaves safe ground.",
	spells.RedDragon:      "A large, flying beast with reach 3 and +2, for 4 rounds.",
	spells.BlueDragon:     "A large beast with reach 3 and +2, for 4 rounds. It freezes what it beats, after the damage.",
	spells.Genie:          "One wish a turn for a friend, besides your spell: water, walking on water, Healing, Strength or Flying.",
	spells.Gorgon:         "A beast with reach 3 and +1, for 4 rounds, who freezes in place of damage. Her blood lasts 4 rounds.",
	spells.Giant:          "A large beast with reach 1 and +2, for 4 rounds. It moves three times the roll.",
	spells.Healing:        "A friend is cured of wounds, poison and frost.",
	spells.Deflection:     "A reaction to a foe spell: it strikes the attacker with no fight, and you make its choices.",
	spells.Shield:         "For 3 rounds a friend ignores mines, until it turns one attack aside. As a reaction, it cancels an attack.",
	spells.Fireball:       "A foe within 4, or beside any flier of yours, rolls damage at +2.",
	spells.Strength:       "For 3 rounds a friend has +2, and can fight large pieces.",
	spells.TimeReversal:   "A friend goes back to where its last move began, with that action refunded. As a reaction, roll again.",
	spells.Minefield:      "Up to 7 open squares within 3 stop and kill enemies for 4 rounds. An enemy beast that lands on one clears them all.",
	spells.Multiplication: "For 3 rounds a friend always rolls three dice, or has a twin that copies its weapon.",
	spells.Resurrection:   "A dead hero returns to its own fortress, with the gem if it had it. It is a reaction too.",
}

var goalSection = rules.Section{ID: "goal", Title: "To win", Entries: []rules.Entry{
	rules.AuthorsEntry("gem", "The gem", "GG-12", "Each side has six heroes. North hides the gem in one of its own, the guardian, and tells nobody."),
	rules.AuthorsEntry("win", "Winning", "GG-13", "North wins the moment that the guardian stands in the southern fortress. South wins by destroying it."),
	rules.SuppliedEntry("limit", "Time", "GG-14", "South also wins when round 20 ends. A dead guardian loses only if it is not resurrected at once."),
}}

var turnSection = rules.Section{ID: "turn", Title: "A turn", Entries: []rules.Entry{
	rules.SuppliedEntry("steps", "Steps", "GG-15", "Old effects end. Shake for a spell, and roll once to travel. Up to three pieces each move, attack, or move and then attack. Between them, cast one spell."),
	rules.AuthorsEntry("directions", "Moving", "GG-16", "Pieces go in any direction, and need not keep together."),
	rules.SuppliedEntry("paths", "Paths", "GG-16", "Each piece may go the whole roll, turning as it likes, through allies but not enemies. Only where it ends takes effect. Halving rounds down, to at least 1, and happens once."),
	rules.SuppliedEntry("fliers", "Fliers", "GG-18", "They pass over everything but the ward, and land only where they could walk in."),
}}

var combatSection = rules.Section{ID: "combat", Title: "Combat", Entries: []rules.Entry{
	rules.AuthorsEntry("reach", "Reach", "GG-19", "Fight the next square, or shoot, throw or cast up to three squares along a row, a column or a diagonal."),
	rules.AuthorsEntry("fight", "The fight", "GG-20", "Each side rolls once for each piece engaged, and the highest roll wins."),
	rules.SuppliedEntry("assist", "Help and ties", "GG-20", "Allies next to either fighter add a die, up to three dice. North wins ties. Rock and pieces block a shot, unless the attacker flies. A staff reaches 1."),
	rules.SuppliedEntry("bonus", "Bonuses", "GG-21", "Sword, Axe and Spear have +1 next to the enemy, and Bow +1 further off. A flying attacker has +1. A spell has +2 in place of any weapon."),
	rules.AuthorsEntry("damage", "Damage", "GG-22", "The loser rolls: 1 or 2 is a scratch, 3 or 4 a wound, 5 or 6 death."),
	rules.SuppliedEntry("conditions", "Conditions", "GG-23", "The wounded move half as far and cannot attack or help; a second wound kills. Poison is a wound that kills in 4 rounds. The frozen can only defend, for 2 rounds."),
}}

var magicSection = rules.Section{ID: "magic", Title: "Magic", Entries: []rules.Entry{
	rules.AuthorsEntry("reserve", "The reserve", "GG-27", "The black dice name a spell, in plain view. Keep it until you need it."),
	rules.SuppliedEntry("casting", "Casting", "GG-28", "A reserve holds four. A Wizard or Apprentice casts, unless frozen or an animal. A friend is a hero of yours within 3. A spell at a foe is an attack, and must win its fight."),
	rules.SuppliedEntry("reactions", "Reactions", "GG-29", "They work in either turn, at any distance, while you have a caster, and are not the turn's spell."),
	rules.SuppliedEntry("beasts", "Beasts and twins", "GG-51", "A side has one of each at most. They appear within 3 of the caster, act at once and need no water. Only spells, large pieces and Strength hurt a large piece."),
	rules.SuppliedEntry("unseen", "The unseen", "GG-26", "An invisible piece is no target, helper or obstacle. An enemy who chooses its square reveals it, and chooses again."),
}}

var regionSection = rules.Section{ID: "regions", Title: "The realm", Entries: []rules.Entry{
	rules.AuthorsEntry("north-fortress", "Fortress of the North", "GG-2", "Nobody in it can be attacked."),
	rules.AuthorsEntry("swamps", "Swamps of Sadness, Lake of the Lost", "GG-5", "They halve any roll above 1."),
	rules.AuthorsEntry("portals", "Portals", "GG-6", "They join the swamps to the Forest of Fear."),
	rules.AuthorsEntry("mountains", "Mountains of Misery", "GG-7", "Pieces can fall. One that goes off the edge of the world is beyond Resurrection."),
	rules.AuthorsEntry("desert", "Desert of Doom", "GG-9", "Crossing it needs water from a watering hole."),
	rules.AuthorsEntry("healing", "The well and the cave", "GG-11", "They heal: the well in the forest, and the cave in the Canyons of Chaos."),
	rules.SuppliedEntry("fortresses", "Fortresses", "GG-3", "Only heroes enter them. South cannot enter the northern one, and nobody attacks or helps from it."),
	rules.SuppliedEntry("ward", "The ward", "GG-4", "North's heroes stop on every square of it, even when they fly."),
	rules.SuppliedEntry("stops", "Stops", "GG-7", "A portal ends a move, and passes the piece to the other if that is free. A precarious square ends one too: on a roll of 1 the piece takes damage or, in an outer column, is lost."),
	rules.SuppliedEntry("water", "Water and forest", "GG-10", "End a move on or beside a watering hole to have water for good. A piece in the forest can be attacked only from the next square."),
	rules.SuppliedEntry("ground", "Ground", "GG-1", "Plain, swamp, mountain, desert, forest, lake and canyon are ground. It is open if it has no piece, mine or blood."),
}}
