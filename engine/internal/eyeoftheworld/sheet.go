package eyeoftheworld

import "github.com/pegwarden/pegwarden/engine/internal/rules"

// sheet has what is true of every stage, and gives away nothing of a book. The rest is in the view.
var sheet = []rules.Section{
	{ID: "setup", Title: "Setting up", Entries: []rules.Entry{
		rules.AuthorsEntry("start", "The start", "EW-8", "Each character has a fixed region. Light, Dark and the neutrals each hold a few from the outset."),
		rules.AuthorsEntry("claim", "Claiming", "EW-9", "Take turns to put one army in an empty region. When none is empty, add the rest one at a time to your own."),
		rules.SuppliedEntry("scatter", "A quick start", "EW-10", "If both agree, the app places them at random. A stage may deal opening cards, and set a truce on a region."),
	}},
	{ID: "turn", Title: "A turn", Entries: []rules.Entry{
		rules.AuthorsEntry("deploy", "1. Deploy", "EW-12", "Take armies for your regions, and the bonus of each territory where you have a region and your opponent has none. Trade cards, and then place them all."),
		rules.AuthorsEntry("battle", "2. Battle", "EW-16", "Attack neighbouring regions as often as you like, but never across a barred border."),
		rules.AuthorsEntry("fortify", "3. Fortify", "EW-26", "Move one group of armies and characters through your own regions, leaving an army behind. Then move one other character up to two steps through them."),
		rules.AuthorsEntry("cards", "Ta'veren cards", "EW-14", "A turn with a conquest earns one. Trade three alike, or one of each, for armies. A hand holds five."),
		rules.SuppliedEntry("hand", "The hand", "EW-15", "Only you see it. Draw when you stop fighting. With five cards you must trade."),
	}},
	{ID: "battles", Title: "A battle", Entries: []rules.Entry{
		rules.AuthorsEntry("retreat", "No retreat", "EW-17", "It goes on until the defender has no army, or the attacker has one."),
		rules.AuthorsEntry("dice", "Dice", "EW-19", "The attacker rolls up to three, and one fewer than its armies; the defender up to two. Best meets best, and second meets second. Each loser gives up an army, and ties go to the defender."),
		rules.AuthorsEntry("abilities", "Characters", "EW-18", "Commit any that are in the attacking region. Each side uses one ability at most, chosen before the first roll."),
		rules.AuthorsEntry("occupy", "Moving in", "EW-20", "The victor moves in every committed character, and at least as many armies as it last rolled dice."),
		rules.SuppliedEntry("rolling", "Who rolls", "EW-37", "The attacker first. The other player rolls for neutrals. Throw until there are enough faces; a spare black die is ignored. The attacker may have the app finish the battle."),
	}},
	{ID: "captives", Title: "Captives and neutrals", Entries: []rules.Entry{
		rules.AuthorsEntry("capture", "Capture", "EW-22", "A character is captive if its region falls, or if it was committed to a failed attack. It can do nothing until its side takes that region."),
		rules.AuthorsEntry("convert", "Conversion", "EW-24", "A neutral character serves whoever holds its region."),
		rules.AuthorsEntry("roaming", "The roaming neutral", "EW-28", "After both players, he gains an army and attacks a player's region chosen by ballot, with all he has. Once captured he roams no more."),
		rules.SuppliedEntry("guest", "Guests", "EW-25", "A guest of the neutrals is no captive and uses no ability, and may leave by the character move."),
		rules.SuppliedEntry("limit", "Time", "EW-34", "If no objective is met by the end of the last round, the side with more regions wins."),
	}},
}
