package stageform

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/internal/stagefile"
)

// The kinds of entry.
const (
	numbersKind, sideKind, characterKind   = "numbers", "side", "character"
	objectiveKind, triggerKind, regionKind = "objective", "trigger", "region"
)

// These are the rules' own limits, so that a phone can say at once what a box will take. The rules check the whole stage again.
const (
	longestName, longestSide, longestStory      = 60, 16, 1000
	mostRounds, mostArmies, mostBonus, mostHeld = 100, 200, 50, 5
	mostRegions, mostMarks, mostPower           = 64, 20, 5
)

// entryAt returns nil if the stage has nothing there.
func (d *draft) entryAt(p place) *entry {
	kinds := map[string]struct {
		count int
		entry func(at int) *entry
	}{
		numbersKind: {1, d.numbersEntry}, sideKind: {len(d.Sides), d.sideEntry}, characterKind: {len(d.Characters), d.characterEntry},
		objectiveKind: {len(d.Objectives), d.objectiveEntry}, triggerKind: {len(d.Triggers), d.triggerEntry}, regionKind: {len(d.Regions), d.regionEntry},
	}
	if kind := kinds[p.kind]; p.at >= 0 && p.at < kind.count {
		return kind.entry(p.at)
	}
	return nil
}

var neutralChoice = choice{neutral, "The neutrals"}

func (d *draft) sideChoices(more ...choice) (choices []choice) {
	for _, s := range d.Sides {
		choices = append(choices, choice{s.ID, ui.Capital(s.ID)})
	}
	return append(choices, more...)
}

func (d *draft) characterChoices(first ...choice) []choice {
	for _, c := range d.Characters {
		first = append(first, choice{c.ID, c.Name})
	}
	return first
}

func (d *draft) regionChoices() (choices []choice) {
	for _, r := range d.Regions {
		choices = append(choices, choice{stagefile.Slug(r.Name), r.Name})
	}
	slices.SortFunc(choices, func(one, other choice) int { return strings.Compare(one.value, other.value) })
	return choices
}

func (d *draft) numbersEntry(int) *entry {
	e := &entry{title: "The name and the numbers", fields: []field{
		textField("name", "The stage's name", &d.Name, longestName),
		textField("story", "Its story, if you like", &d.Story, longestStory),
		textField("spoilers", "What it gives away, such as “book two”", &d.Spoilers, longestName),
		tickField("supplied", "Say that the game's author did not write it", &d.Supplied),
		numberField("rounds", "The last round", &d.Rounds, 1, mostRounds),
		numberField("regions-per-army", "Regions needed for each new army", &d.RegionsPerArmy, 1, mostRegions),
		menuField("places-first", "Who places the first army", &d.PlacesFirst, d.sideChoices()),
		menuField("moves-first", "Who takes the first turn", &d.MovesFirst, d.sideChoices()),
		menuField("wins-ties", "Who wins a tie after the last round", &d.WinsTies, d.sideChoices()),
		numberField("copies", "Cards of each kind in the deck", &d.Cards.Copies, 0, mostBonus),
		numberField("wolves", "Armies for three wolf cards", &d.Cards.Wolves, 0, mostBonus),
		numberField("dice", "Armies for three dice cards", &d.Cards.Dice, 0, mostBonus),
		numberField("dragons", "Armies for three dragon cards", &d.Cards.Dragons, 0, mostBonus),
		numberField("mixed", "Armies for one card of each kind", &d.Cards.Mixed, 0, mostBonus),
	}}
	for i, t := range d.Territories {
		e.fields = append(e.fields, numberField(fmt.Sprint("bonus-", i), "The bonus for "+t.Name, &d.Territories[i].Bonus, 0, mostBonus))
	}
	var offered [stagefile.MaxSides]bool
	sizeFor := func(players int) int {
		return slices.IndexFunc(d.Sizes, func(size stagefile.Size) bool { return size.Players == players })
	}
	for players := 2; players < len(d.Sides); players++ {
		offered[players] = sizeFor(players) >= 0
		e.fields = append(e.fields, tickField(fmt.Sprint("size-", players), fmt.Sprintf("It can also be played by only its first %d sides", players), &offered[players]))
	}
	e.settle = func() error {
		for players, isOffered := range offered {
			if at := sizeFor(players); isOffered && at < 0 {
				d.Sizes = append(d.Sizes, stagefile.Size{Players: players})
			} else if !isOffered && at >= 0 {
				d.Sizes = without(d.Sizes, at)
			}
		}
		return nil
	}
	return e
}

func (d *draft) sideEntry(at int) *entry {
	s := &d.Sides[at]
	name, homes := ui.Capital(s.ID), d.homesOf(s.ID)
	e := &entry{title: "The side " + name, fields: []field{
		textField("id", "Its name", &name, longestSide).hinted("This is one word, of the letters a to z."),
		menuField("alliance", "Its alliance", &s.Alliance, d.allianceChoices()).hinted("Sides in the same alliance cannot attack each other, and win together."),
		numberField("armies", "Its armies", &s.Armies, 1, mostArmies).hinted("This counts those in its starting regions."),
	}}
	var settles []func()
	for i, size := range d.Sizes {
		if at < size.Players {
			armies := size.Armies[s.ID]
			e.fields = append(e.fields, numberField(fmt.Sprint("armies-", size.Players), fmt.Sprintf("Its armies when only %d play", size.Players), &armies, 0, mostArmies).hinted("With 0, it has the same as above."))
			settles = append(settles, func() {
				if d.Sizes[i].Armies[s.ID] = armies; armies == 0 {
					delete(d.Sizes[i].Armies, s.ID)
				}
			})
		}
	}
	e.fields = append(e.fields, listField("homes", "Its starting regions", &homes, d.regionChoices()))
	settles = append(settles, e.addHand("cards", "at the start", &s.Cards), e.addHand("random-cards", "instead, after a random set-up", &s.RandomCards))
	e.settle = func() error {
		id := stagefile.Slug(name)
		if id == "" || id == neutral || id != s.ID && d.hasSide(id) {
			return errors.New("the side needs a name that no other side has, and that is not “Neutral”")
		}
		for _, settle := range settles {
			settle()
		}
		d.giveHomes(s.ID, homes)
		d.renameSides(replacing(s.ID, id))
		return nil
	}
	if len(d.Sides) > 2 {
		e.removal, e.removalHint = "Remove this side", "Its objectives and triggers go with it, and its regions and characters become neutral."
	}
	return e
}

// allianceChoices has those that the file names, and enough others for every side to be in a pair.
func (d *draft) allianceChoices() []choice {
	choices := []choice{{"", "None: it plays alone"}}
	names := []string{"First alliance", "Second alliance", "Third alliance"}
	for _, s := range d.Sides {
		names = append(names, s.Alliance)
	}
	for _, name := range names {
		if !slices.ContainsFunc(choices, func(c choice) bool { return c.value == name }) {
			choices = append(choices, choice{name, name})
		}
	}
	return choices
}

func (d *draft) homesOf(side string) (ids []string) {
	for _, r := range d.Regions {
		if r.Holder == side {
			ids = append(ids, stagefile.Slug(r.Name))
		}
	}
	return ids
}

// giveHomes leaves a region that a side gives up to the neutrals, with its armies.
func (d *draft) giveHomes(side string, homes []string) {
	for i := range d.Regions {
		if r := &d.Regions[i]; slices.Contains(homes, stagefile.Slug(r.Name)) {
			r.Holder, r.Armies = side, max(r.Armies, 1)
		} else if r.Holder == side {
			r.Holder = neutral
		}
	}
}

// addHand adds a count for each kind of card, and returns what turns those into the hand.
func (e *entry) addHand(name, when string, hand *[]string) (settle func()) {
	kinds := [...]string{"wolf", "dice", "dragon"}
	var counts [len(kinds)]int
	for i, kind := range kinds {
		counts[i] = len(slices.DeleteFunc(slices.Clone(*hand), func(card string) bool { return stagefile.Slug(card) != kind }))
		e.fields = append(e.fields, numberField(name+"-"+kind, ui.Capital(kind)+" cards "+when, &counts[i], 0, mostHeld))
	}
	return func() {
		*hand = nil
		for i, kind := range kinds {
			*hand = append(*hand, slices.Repeat([]string{kind}, counts[i])...)
		}
	}
}

var (
	effectChoices = []choice{
		{"edge", "Edge: adds to your highest die"}, {"strike", "Strike: destroys armies at once"}, {"ward", "Ward: saves your first losses"},
		{"luck", "Luck: low dice count as 6"}, {"ties", "Ties: equal dice are yours"},
	}
	useChoices = []choice{{"both", "When attacking or defending"}, {"attack", "Only when attacking"}, {"defence", "Only when defending"}}
)

func (d *draft) characterEntry(at int) *entry {
	c := &d.Characters[at]
	effect, strength, _ := strings.Cut(stagefile.Slug(c.Ability), "-")
	power, _ := strconv.Atoi(strength)
	short := c.ID
	power = max(power, 1)
	return &entry{
		title: c.Name, removal: "Remove this character", removalHint: "It is also taken out of every objective and trigger.",
		fields: []field{
			textField("name", "Name", &c.Name, longestName),
			textField("id", "A short word for it", &short, longestName).hinted("Buttons use this where the name is too long."),
			menuField("side", "Side", &c.Side, d.sideChoices(neutralChoice)),
			menuField("start", "Starts in", &c.Start, d.regionChoices()),
			menuField("effect", "Ability", &effect, effectChoices),
			numberField("power", "The ability's strength", &power, 1, mostPower).hinted("Ties has no strength, and ignores this."),
			menuField("use", "When the ability works", &c.Use, useChoices),
			tickField("channeler", "It is a channeler", &c.Channeler),
			tickField("guest", "It is a guest: it starts in a neutral region, and is no captive", &c.Guest),
			tickField("relic", "It is a relic: a neutral thing that is carried and seized", &c.Relic),
			tickField("roams", "It is a neutral that roams, and attacks by itself", &c.Roams),
			tickField("unconvertible", "It is a neutral that never serves a player", &c.Unconvertible),
		},
		settle: func() error {
			id := stagefile.Slug(short)
			if id == "" || id == anyChanneler || id != c.ID && d.hasCharacter(id) {
				return errors.New("the character needs a short word that no other character has, and that is not “channeler”")
			}
			if c.Ability = effect; effect != "ties" {
				c.Ability = fmt.Sprint(effect, " ", power)
			}
			if c.Relic {
				c.Side = neutral
			}
			d.renameCharacters(replacing(c.ID, id))
			return nil
		},
	}
}

func (d *draft) objectiveEntry(at int) *entry {
	o, everyone := &d.Objectives[at], d.characterChoices()
	e := &entry{title: "An objective", about: "The side wins as soon as everything that you choose here is true at once.", removal: "Remove this objective", fields: []field{
		textField("name", "Its name", &o.Name, longestName),
		menuField("side", "Whose it is", &o.Side, d.sideChoices()),
		listField("regions", "Regions to hold", &o.Regions, d.regionChoices()),
		listField("captives", "Characters to hold captive", &o.Captives, everyone),
		listField("free", "Characters who must be free", &o.Free, everyone),
		listField("dead", "Characters who must be dead", &o.Dead, everyone).hinted("A trigger must be able to kill each of them."),
	}}
	// Each has a blank row after those that it has, which is how another is added.
	carried, marked := append(slices.Sorted(maps.Keys(o.Brings)), ""), append(slices.Sorted(maps.Keys(o.Marks)), "")
	goals, counts, anyone := make([]string, len(carried)), make([]int, len(marked)), d.characterChoices(choice{"", "Nobody"})
	for i, id := range carried {
		goals[i] = cmp.Or(o.Brings[id], d.regionChoices()[0].value)
		e.fields = append(e.fields,
			menuField(fmt.Sprint("carried-", i), "A character or relic to bring somewhere", &carried[i], anyone),
			menuField(fmt.Sprint("goal-", i), "Where to bring it", &goals[i], d.regionChoices()))
	}
	for i, id := range marked {
		counts[i] = max(o.Marks[id], 1)
		e.fields = append(e.fields,
			menuField(fmt.Sprint("marked-", i), "A character to mark", &marked[i], anyone),
			numberField(fmt.Sprint("marks-", i), "How many marks it needs", &counts[i], 1, mostMarks))
	}
	e.fields = append(e.fields, tickField("landless", "No opponent may hold a region", &o.Landless), tickField("supplied", "Say that the game's author did not set it", &o.Supplied))
	e.settle = func() error {
		o.Brings, o.Marks = paired(carried, goals), paired(marked, counts)
		if len(o.Regions)+len(o.Captives)+len(o.Free)+len(o.Dead)+len(o.Brings)+len(o.Marks) == 0 && !o.Landless {
			return errors.New("choose at least one thing that the side must do to win, such as a region to hold")
		}
		return nil
	}
	return e
}

func paired[T any](ids []string, values []T) map[string]T {
	pairs := map[string]T{}
	for i, id := range ids {
		if id != "" {
			pairs[id] = values[i]
		}
	}
	return pairs
}

func (d *draft) triggerEntry(at int) *entry {
	t := &d.Triggers[at]
	return &entry{
		title: "A trigger", about: "When the side's turn starts, this happens to a target who is in one of its regions, together with a character who can do it.", removal: "Remove this trigger",
		fields: []field{
			menuField("side", "Whose it is", &t.Side, d.sideChoices()),
			menuField("effect", "What happens", &t.Effect, []choice{{"mark", "The target gains a mark"}, {"kill", "The target is killed"}}),
			listField("targets", "The targets", &t.Targets, d.characterChoices()),
			listField("by", "Who can do it", &t.By, d.characterChoices(choice{anyChanneler, "Any channeler"})),
		},
	}
}

func (d *draft) regionEntry(at int) *entry {
	r := &d.Regions[at]
	armies := max(r.Armies, 1)
	return &entry{
		title: r.Name,
		fields: []field{
			menuField("holder", "Who holds it at the start", &r.Holder, d.sideChoices(neutralChoice, choice{"", "Nobody: a player claims it"})),
			numberField("armies", "With how many armies", &armies, 1, mostArmies),
			numberField("truce", "Rounds in which nobody may attack it", &r.Truce, 0, mostRounds),
		},
		settle: func() error {
			if r.Armies = armies; r.Holder == "" {
				r.Armies = 0
			}
			return nil
		},
	}
}
