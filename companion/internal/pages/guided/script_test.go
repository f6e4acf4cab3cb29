package guided

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

var games = []string{"eyeoftheworld", "gemguardian", "goodvsbad"}

func storyOf(t *testing.T, game string) *story {
	t.Helper()
	script, err := os.ReadFile("../" + game + "/guided_game.toml")
	expect.NoError(t, err)
	s, err := readStory(string(script))
	if err != nil {
		t.Fatalf("%s: %v", game, err)
	}
	return s
}

// The rates of the estimate in docs/guided-games.md.
const (
	timePerWord = time.Minute / 200
	timePerTap  = 2 * time.Second
	timePerStep = 3 * time.Second
)

func TestEachGuidedGameTakesAboutTenMinutes(t *testing.T) {
	t.Parallel()
	for _, game := range games {
		s := storyOf(t, game)
		words, taps := 0, 0
		for _, step := range s.Steps {
			words += len(strings.Fields(step.Say))
		}
		for _, p := range s.places[:len(s.places)-1] {
			var ask string
			for _, phrase := range p.ask {
				ask += phrase.text
			}
			// Every other phrase is a control, and a step with none has Next.
			words, taps = words+len(strings.Fields(ask)), taps+max(len(p.ask)/2, 1)
		}
		took := time.Duration(words)*timePerWord + time.Duration(taps)*timePerTap + time.Duration(len(s.Steps))*timePerStep
		t.Logf("%s: %d steps, %d words and %d taps take %.1f minutes", game, len(s.Steps), words, taps, took.Minutes())
		if len(s.Steps) < 20 || len(s.Steps) > 30 || took < 7*time.Minute || took > 12*time.Minute {
			t.Errorf("%s is too short or too long", game)
		}
	}
}

// claims gives, for some words of a step, what the game's diagram or its latest events must have as that step begins.
var claims = map[string]map[string][]string{
	"gemguardian": {
		"1 and 5 gave you Flying":      {"north: reserve: flying"},
		"The Spear now has water":      {"north spear: g16, the guardian, water"},
		"this time, Shield and a 6":    {"north: reserve: flying, shield", "rolls 6"},
		"fly for three rounds":         {"flying 3"},
		"It is round 6":                {"round 6", "Fireball", "north sword: d6", "north wizard: f6", "north spear: g6"},
		"You won by 6 to 4":            {"6 against 4", "south axe: dead"},
		"The Dragon can attack":        {"north dragon: e5, summoned 4", "north sword: d5", "north wizard: f6"},
		"South rolled 3 for damage":    {"south sword: e3, wounded"},
		"South then killed your Sword": {"north sword: dead"},
		"has killed South's Bow":       {"south bow: dead"},
		"It is round 10":               {"round 10", "north spear: g2, the guardian"},
	},
	"eyeoftheworld": {
		"who start in Malkier":           {"Malkier dark 3 aginor, balthamel", "The Two Rivers light 3 rand"},
		"That gives you 7 armies":        {"7 new armies", "3 cards wolf dice dragon"},
		"each side lost one army":        {"Black Hills light 17", "Caralain Grass dark 2"},
		"Logain lost to Dark":            {"Whitebridge dark 4 logain"},
		"you held on":                    {"The Two Rivers light 6 rand"},
		"It is round 2, and you have 10": {"round 2 of 30", "10 new armies"},
		"from 5 to 3":                    {"Malkier dark 3"},
		"are your captives":              {"aginor (captive), balthamel (captive)"},
	},
	"goodvsbad": {
		"five Items and two Event cards": {"sun holds 7 cards", "Negation x1, Goodness x1", "Might 4, Smarts 2, Flight 1"},
		"You have five":                  {"sun holds 5 cards"},
		"The Teleport is cancelled":      {"sun hero on sun4", "sun villain on moon14"},
		"7 spaces from your Hero":        {"sun hero on sun4", "moon villain on sun11"},
		"You won by 18 to 6":             {"= 18", "= 6", "moon villain on moon, Agility 3, Might 0", "rests 1"},
		"You rolled 14":                  {"= 14"},
		"It is round 14":                 {"round 14"},
		"only 5 spaces away":             {"sun hero on sun13", "moon villain on moon,", "rolls 2"},
		"other people's tours":           {"= 7"},
	},
}

func TestWhatTheGuideSaysOfTheGameIsSo(t *testing.T) {
	t.Parallel()
	for _, game := range games {
		s := storyOf(t, game)
		for words, facts := range claims[game] {
			number := slices.IndexFunc(s.Steps, func(step step) bool { return strings.Contains(step.Say, words) })
			if number < 1 {
				t.Fatalf("no step of %s after the first says %q", game, words)
			}
			at := s.startOf(number)
			now := s.places[at].game
			known := now.Diagram(engine.Referee)
			for moves := s.places[at-1].game.Moves(); moves <= now.Moves(); moves++ {
				for _, event := range now.After(moves).LastMove(s.Seat).Events {
					known += " " + event.Text
				}
			}
			known = strings.Join(strings.Fields(known), " ")
			for _, fact := range facts {
				if !strings.Contains(known, fact) {
					t.Errorf("%s says %q, but there is no %q in: %s", game, words, fact, known)
				}
			}
		}
	}
}

func TestOnlyTheStorysMoveLeadsOnAndAnyOtherIsExplained(t *testing.T) {
	t.Parallel()
	for _, game := range games {
		s := storyOf(t, game)
		for at, p := range s.places {
			taken := 0
			for _, move := range append(p.game.View(s.Seat).Legal, "roll all") {
				if correction, err := p.judge(s.Seat, move); err == nil && correction == "" {
					taken++
				} else if err != nil && move != "roll all" {
					t.Errorf("%s, place %d: the legal move %q is refused: %v", game, at, move, err)
				}
			}
			// Either caster may cast a spell that needs no fight, and a request to play a card is never listed.
			if isListed := p.task.Move != "" && !strings.HasSuffix(p.task.Move, "hand up"); (taken > 0) != isListed || taken > 2 {
				t.Errorf("%s, place %d, which asks for %q, takes %d of the legal moves", game, at, p.task.Move, taken)
			}
		}
	}
}

func TestAFaultyScriptIsRefusedWithItsStep(t *testing.T) {
	t.Parallel()
	const head = "game = \"gemguardian\"\nseat = \"north\"\n"
	for script, want := range map[string]string{
		head:                                    "no steps",
		head + "[[steps]]\nsay = \"Hello.\"":    "has not won",
		head + "[[steps]]\nsya = \"Hello.\"":    "missing in the target",
		head + "[[steps]]\nthen = \"hide cat\"": `step 1: "hide cat"`,
	} {
		if _, err := readStory(script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", script, err, want)
		}
	}
}
