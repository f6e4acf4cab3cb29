package eyeoftheworld

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/eyeoftheworld"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// stage is a position with what a sheet needs to word the rules for its stage and its options.
type stage struct {
	position
	// general has the rules that are true of every stage.
	general []engine.Section
	// setup is the option in force: "hand", "random", or "" if the sheet is for no game in particular.
	setup string
	live  bool
}

func stageOf(book ui.Rulebook) stage {
	scene := ui.NoScene()
	if book.Live != nil {
		scene = *book.Live
	}
	return stage{position: positionOf(scene, book.View), general: book.Info.Sheet, setup: book.Options["setup"], live: book.Live != nil}
}

// terms gives the words that each entry explains. Those of the abilities, the characters and the figures are marked where they are drawn.
var terms = ui.Terms{
	"stage": {"stage"}, "objectives": {"objective"}, "truce": {"truce"}, "cards": {"Ta'veren card", "Ta'veren"},
	"abilities": {"ability", "abilities"}, "capture": {"captive", "capture", "captured", "frees", "freed", "is free"},
	"convert": {"neutral"}, "roaming": {"roam", "roaming"}, "ballot": {"pick a target", "ballot"}, "guest": {"guest"},
	"deploy": {"deploy"}, "fortify": {"fortify"}, "barred": {"barred border", "barred"}, "rings": {"ringed region", "dotted region"},
	"odds": {"chance"}, "channelers": {"channeler"}, "carry": {"relic"}, "seize": {"seize"}, "allies": {"ally", "allies", "allied"},
}

// sections returns the rules that give away nothing of the book.
func (s stage) sections() []engine.Section {
	sections := []engine.Section{s.overview(), s.settingUp(s.setup)}
	for _, section := range s.general {
		if section.ID == "setup" {
			continue
		}
		section.Entries = slices.DeleteFunc(slices.Clone(section.Entries), func(entry engine.Entry) bool { return !s.has(entry.ID) })
		for i, entry := range section.Entries {
			switch {
			case entry.ID == "limit":
				section.Entries[i].Text += s.tieText()
			case entry.ID == "capture" && s.hasAlliances():
				section.Entries[i].Text = strings.Replace(entry.Text, "It is a captive in anybody else's.", "It is also free in an ally's, and is a captive in anybody else's.", 1)
			case entry.ID == "rolling" && !s.hasShortcuts():
				section.Entries[i].Text, _, _ = strings.Cut(entry.Text, " Or fight it out on the table")
			}
		}
		sections = append(sections, section)
	}
	return append(sections, s.abilities(), s.mapKey())
}

// hasShortcuts is false for a game that was begun under the first version of the rules.
func (s stage) hasShortcuts() bool { return s.Rules >= 2 }

// has reports whether the stage has any use for one of the general rules.
func (s stage) has(entry string) bool {
	switch entry {
	case "cards", "hand":
		return s.Copies > 0
	case "roaming", "ballot":
		return slices.ContainsFunc(s.Setup.Characters, func(who rules.Character) bool { return who.Roams })
	case "carry", "seize":
		return len(s.startersWho(func(who rules.Character) bool { return who.Relic })) > 0
	case "allies", "passage":
		return s.hasAlliances()
	case "out", "resigning":
		return s.isCrowded()
	case "guest":
		return slices.ContainsFunc(s.Setup.Characters, func(who rules.Character) bool { return who.Status == "guest" })
	default:
		return true
	}
}

// tieText says who wins if the last round ends with the regions equal.
func (s stage) tieText() string {
	if !s.isCrowded() {
		return " If they hold the same number, " + sideTitle(s.Setup.WinsTies) + " wins."
	}
	first := slices.Index(s.Setup.Sides, s.Setup.WinsTies)
	return " A tie goes to whichever comes first in this order: " + titlesOf(slices.Concat(s.Setup.Sides[first:], s.Setup.Sides[:first])) + "."
}

// alliancesText names each alliance once. It is empty, or ends with a space.
func (s stage) alliancesText() (text string) {
	var named []string
	for _, side := range s.Setup.Sides {
		if allies := s.Sides[side].Allies; len(allies) > 0 && !slices.Contains(named, side) {
			text, named = text+titlesOf(append([]string{side}, allies...))+" are allies, and win together. ", append(named, allies...)
		}
	}
	return text
}

// shapesText lists each side's shape on the map: "a circle for Light, a diamond for Dark and a square for the neutrals".
func (s stage) shapesText() string {
	var shapes []string
	for _, side := range append(slices.Clone(s.Setup.Sides), "neutral") {
		shapes = append(shapes, "a "+s.liveryOf(side).shape+" for "+sideTitle(side))
	}
	return prose.Listed(shapes, "and")
}

func (s stage) overview() engine.Section {
	order := fmt.Sprintf("In every round, %s takes a turn first, and then %s.", sideTitle(s.Setup.MovesFirst), titlesOf(s.Order[1:]))
	if s.has("roaming") {
		order += " After them, any neutral that roams takes a turn."
	}
	players := [...]string{2: "Two", "Three", "Four", "Five", "Six"}[len(s.Order)]
	entries := []engine.Entry{
		{ID: "objectives", Title: "How to win", Text: players + " players, " + titlesOf(s.Setup.Sides) + ", fight over the map with armies and characters. " + s.alliancesText() + s.howToWin()},
		{ID: "stage", Title: "The stage", Text: fmt.Sprintf("A stage is one map, with its own characters and objectives. This one is “%s”. It has %d regions.", s.Stage, len(s.Regions))},
		{ID: "rounds", Title: "Rounds", Text: fmt.Sprintf("%s The game lasts %s at most.", order, ui.Count(s.LastRound, "round"))},
	}
	if s.Setup.Supplied {
		entries[1].Supplied = true
		entries[1].Text += " The game's author did not write this stage."
	}
	if len(s.Setup.Truces) > 0 {
		entries = append(entries, engine.Entry{ID: "truce", Title: "The truce", Supplied: true, Text: s.truceText()})
	}
	if s.isCrowded() {
		entries = slices.Insert(entries, 1, s.aimsBySide()...)
	}
	return engine.Section{ID: "overview", Title: "The game", Entries: entries}
}

// truceText names together the regions whose truces end together.
func (s stage) truceText() string {
	protected := map[int][]string{}
	for _, r := range s.Regions {
		if until := min(s.Setup.Truces[r.ID], s.LastRound); until > 0 {
			protected[until] = append(protected[until], r.Name)
		}
	}
	var sentences []string
	for _, until := range slices.Sorted(maps.Keys(protected)) {
		when := fmt.Sprintf("until round %d is over", until)
		if until == s.LastRound {
			when = "at any time"
		}
		sentences = append(sentences, "Nobody may attack "+prose.Listed(protected[until], "or")+" "+when+".")
	}
	return strings.Join(sentences, " ")
}

// placingRules returns the rules for placing armies one at a time, and many at once. They speak of claims only if a region starts empty.
func (s stage) placingRules() (singly, together string) {
	if slices.ContainsFunc(s.Setup.Regions, func(r rules.Region) bool { return r.Holder == "" }) {
		return s.generalRule("claim"), s.generalRule("together")
	}
	return "Take turns to add one army to any of your own regions, until you have none left.",
		"A side may add several armies to one region at once. Whoever has placed the fewest always places next."
}

// settingUp words one way of placing the first armies, or both if setup is "".
func (s stage) settingUp(setup string) engine.Section {
	starts := ""
	for _, side := range s.Setup.Sides {
		starts += s.startText(side)
	}
	entries := []engine.Entry{{ID: "start", Title: "The starting regions", Text: starts + s.startText("neutral") +
		"Each character starts in the region that its card names. Later in the game, there is no limit to the number of armies."}}
	singly, together := s.placingRules()
	if setup != "random" {
		entries = append(entries, engine.Entry{ID: "claim", Title: "Placing the other armies yourselves", Text: map[string]string{"hand": "This game is set up in this way. "}[setup] +
			sideTitle(s.Setup.PlacesFirst) + " places first. " + singly})
	}
	if setup != "random" && s.hasShortcuts() {
		entries = append(entries, engine.Entry{ID: "together", Title: "Placing many at once", Supplied: true, Text: together})
	}
	if setup != "hand" {
		entries = append(entries, engine.Entry{ID: "scatter", Title: "Placing the other armies at random", Supplied: true, Text: map[string]string{
			"":       s.generalRule("scatter"),
			"random": "This game is set up in this way: Pegwarden places " + s.either("both sides'", "every side's") + " other armies at random.",
		}[setup]})
	}
	if s.Copies > 0 {
		entries = append(entries, engine.Entry{ID: "deal", Title: "The opening cards", Supplied: true, Text: s.dealText(setup)})
	}
	return engine.Section{ID: "setup", Title: "Setting up", Entries: entries}
}

func (s stage) generalRule(id string) string {
	for _, section := range s.general {
		for _, entry := range section.Entries {
			if entry.ID == id {
				return entry.Text
			}
		}
	}
	return ""
}

func (s stage) startText(side string) string {
	var held []string
	total := s.Setup.ToPlace[side]
	for _, r := range s.Setup.Regions {
		if r.Holder == side {
			held, total = append(held, fmt.Sprint(r.Armies, " in ", r.Name)), total+r.Armies
		}
	}
	switch {
	case side != "neutral":
		return fmt.Sprintf("%s has %s. It starts with %s, which leaves %d to place. ", sideTitle(side), armies(total), prose.Listed(held, "and"), s.Setup.ToPlace[side])
	case len(held) > 0:
		return "The neutrals start with " + prose.Listed(held, "and") + ". "
	default:
		return ""
	}
}

func (s stage) dealText(setup string) string {
	hands := func(dealt map[string][]string) string {
		var starts []string
		for _, side := range s.Setup.Sides {
			if len(dealt[side]) > 0 {
				starts = append(starts, sideTitle(side)+" starts with "+cardsText(dealt[side]))
			}
		}
		if len(starts) == 0 {
			return s.either("neither", "no") + " side starts with any"
		}
		return strings.Join(starts, ", and ") + ", taken from the deck before it is shuffled"
	}
	text := fmt.Sprintf("The deck has %d Ta'veren cards, %d of each kind. ", 3*s.Copies, s.Copies)
	switch byHand, atRandom := hands(s.Setup.Cards), hands(s.Setup.RandomCards); {
	case setup == "random":
		return text + ui.Capital(atRandom) + "."
	case setup == "hand" || byHand == atRandom:
		return text + ui.Capital(byHand) + "."
	default:
		return text + ui.Capital(byHand) + ". If the armies were placed at random, " + atRandom + "."
	}
}

// abilities has an entry for each one in the stage, whose ID is its name.
func (s stage) abilities() engine.Section {
	var entries []engine.Entry
	for _, who := range s.Characters {
		entries = append(entries, engine.Entry{ID: who.Ability, Title: who.Ability, Text: who.Meaning, Supplied: true})
	}
	slices.SortFunc(entries, func(one, other engine.Entry) int { return strings.Compare(one.ID, other.ID) })
	return engine.Section{ID: "abilities", Title: "What each ability does", Entries: slices.Compact(entries)}
}

// termsOf returns what the entries of a section explain.
func termsOf(section engine.Section) ui.Terms {
	if section.ID != "abilities" {
		return terms
	}
	names := ui.Terms{}
	for _, entry := range section.Entries {
		names[entry.ID] = []string{entry.ID}
	}
	return names
}

func (s stage) mapKey() engine.Section {
	return engine.Section{ID: "map", Title: "Reading the map", Entries: []engine.Entry{
		{ID: "tokens", Title: "Armies", Text: "The number in a region counts its armies. It is in " + s.shapesText() + "."},
		{ID: "barred", Title: "Barred borders", Supplied: true, Text: "A row of mountains is a barred border. Nothing can attack or move across it. " +
			"Regions that share any other border are neighbours, and so are those that a dotted road joins. Regions that meet only at a lake are not."},
	}}
}

// screenKey has what means nothing on paper.
var screenKey = engine.Section{ID: "screen", Title: "The map on the screen", Entries: []engine.Entry{
	{ID: "characters", Title: "Characters on the map", Text: "Each small shape beside a region's armies is a character. A star behind it means that the game can be won or lost through that character, " +
		"and bars mean that it is a captive. Tap the region to see who is there."},
	{ID: "names", Title: "Names and zooming", Text: "A name is cut short where there is no room for it. Pinch the map, or tap the plus button, to see whole names and the characters' letters. " +
		"“List of all regions”, below the map, has every region as a button."},
	{ID: "rings", Title: "Rings, stripes and dots", Text: "A thick, dark ring round a region's armies means that you can choose that region now, and a small + that you can claim it. " +
		"Once you have chosen, a striped region is one that you can attack, and a dotted region is one that your character can move to. " +
		"If you play with real pieces, a dashed square marks a region whose pieces must be changed."},
	{ID: "odds", Title: "The chance to win", Text: "This is how likely the attacker is to conquer the region, if the battle is fought to its end. " +
		"It counts every way that the dice could fall. Until the defender has chosen an ability, it assumes the best one."},
}}

// specialRules are those that name the stage's characters, and so may give away the story.
func (s stage) specialRules() (section engine.Section, words ui.Terms) {
	section, words = engine.Section{ID: "special", Title: "Special rules of this stage"}, ui.Terms{"channelers": terms["channelers"]}
	add := func(id, title, text string, supplied bool) {
		section.Entries = append(section.Entries, engine.Entry{ID: id, Title: title, Text: text, Supplied: supplied})
	}
	for _, who := range s.Setup.Characters {
		if who.Relic {
			add("relic-"+who.ID, "Where to find "+who.Name, "It is a relic, and starts in "+s.placeOf(who)+". On the screen's map it is a horn on a star, "+
				"and a flag with a side's shape marks where that side needs it. See “Carrying a relic”.", true)
		}
	}
	if text := s.triggersText("mark", "gains a mark"); text != "" {
		add("marks", "Marks", text+"A character who is freed loses every mark.", true)
		words["marks"] = s.markPhrases()
	}
	if text := s.triggersText("kill", "is killed, and leaves the game"); text != "" {
		add("killing", "Killing", text+"Only one character can be killed in a turn. If more could be, the player whose turn it is chooses.", true)
		words["killing"] = []string{"kill", "killed", "dead"}
	}
	if ids := s.startersWho(func(who rules.Character) bool { return who.Channeler }); len(ids) > 0 {
		add("channelers", "Channelers", "A channeler is a character who can use magic. That does nothing by itself, and matters only where another rule asks for one. "+
			"The channelers are "+s.characterNames(ids, "and")+".", true)
	}
	for _, who := range s.Setup.Characters {
		if who.Roams {
			add("roams-"+who.ID, who.Name+" roams", "This character takes a turn after "+s.either("both", "all the")+" players, starting from "+s.placeOf(who)+". See “A neutral that roams”.", false)
		}
	}
	if ids := s.Setup.Unconvertible; len(ids) > 0 {
		add("loyal", "Neutrals who never change sides", "If a player conquers the region of "+s.characterNames(ids, "or")+", that character becomes a captive, and does not serve the player.", false)
	}
	return section, words
}

func (s stage) startersWho(pass func(rules.Character) bool) (ids []string) {
	for _, who := range s.Setup.Characters {
		if pass(who) {
			ids = append(ids, who.ID)
		}
	}
	return ids
}

func (s stage) triggersText(effect, outcome string) (text string) {
	for _, t := range s.Triggers {
		if t.Effect != effect {
			continue
		}
		victim, side, by := s.characterNames(t.Targets, "or"), sideTitle(t.Side), s.characterNames(t.By, "or")
		if len(t.Targets) > 1 {
			victim += ", whichever is there,"
		}
		if len(t.By) > 1 && slices.Equal(t.By, s.startersWho(func(who rules.Character) bool { return who.Channeler })) {
			by = "a channeler"
		}
		text += fmt.Sprintf("When %s's turn starts, look for %s in a region that %s holds. If %s is there too, and serves %s, then %s %s. ",
			side, s.characterNames(t.Targets, "or"), side, by, side, victim, outcome)
	}
	return text
}

// markPhrases lists the ways that screens speak of marks. The bare word would be found in sentences that are not about them.
func (s stage) markPhrases() []string {
	phrases, most := []string{"a mark", "every mark"}, 1
	for _, who := range s.Characters {
		_, needed := s.marksNeeded(who.ID)
		most = max(most, needed)
	}
	for count := range most {
		phrases = append(phrases, fmt.Sprint(count+1, " mark"))
	}
	return phrases
}

// namesOf returns the names by which screens call a character.
func (p position) namesOf(who rules.Character) []string {
	return slices.Compact([]string{who.Name, p.shortName(who.ID)})
}

// cardFacts is the foot of a character's card.
func cardFacts(who rules.Character) string {
	facts := "On " + sideTitle(who.Side) + "'s side."
	if who.Relic {
		facts = "A relic. It crosses only one border in a turn."
	} else if who.Side == "neutral" {
		facts = "A neutral."
	}
	if who.Channeler {
		facts += " A channeler."
	}
	if who.Roams {
		facts += " Roams after the players' turns."
	}
	return facts
}

// whereabouts says where a character starts or, if live is set, where it is now.
func (p position) whereabouts(who rules.Character, live bool) string {
	place := map[bool]string{true: "Now in ", false: "Starts in "}[live] + p.placeOf(who)
	switch {
	case who.Status == "dead":
		return "Dead."
	case who.Status != "free":
		return place + ", as a " + who.Status + withMarks(who) + "."
	case who.Serves != who.Side && who.Serves != "":
		return place + ", serving " + sideTitle(who.Serves) + "."
	default:
		return place + withMarks(who) + "."
	}
}

// cast returns the characters as they stand now in a game's Rules tab, and otherwise as they start.
func (s stage) cast() []rules.Character {
	if s.live {
		return s.Characters
	}
	return s.Setup.Characters
}
