package engine_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/oddrules"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// house starts a game with no Opposing Gods, under a file whose lines are parted by semicolons.
func house(t *testing.T, file, setup string, headers ...string) table {
	t.Helper()
	if headers == nil {
		headers = []string{beginners}
	}
	return setUp(t, setup, append(headers, "powers:", "| "+strings.ReplaceAll(file, "; ", "\n| "))...)
}

func TestAPowerThatIsPutAtANewPlaceStaysAtItsOldOneToo(t *testing.T) {
	const file = `[grenth]; two = "Furious Hammer"; four = "none"`
	house(t, file, "light grenth 1, light balthazar 3").play("place grenth").
		tells("Light holds Grenth with two pegs, which wakes Furious Hammer.").waits("light grenth-2").
		play("remove balthazar").waits("light balthazar-2").play("remove grenth").waits("dark")
	quiet := house(t, file, "light grenth 3")
	if near := quiet.state().Sides["light"].Near; near != nil || len(quiet.play("place grenth").waits("dark").game.LastMove("").Events) != 1 {
		t.Errorf("a place with no power is near, or is told of: %q", near)
	}
}

func TestAnyPowerCanBeOptionalOrNot(t *testing.T) {
	grip := house(t, "[grip-of-entropy]; optional = true", "light grenth 1").play("place grenth").offers("accept", "decline")
	grip.play("accept").tells("Grip of Entropy: Dark will miss a turn.").waits("light")
	grip.play("decline").waits("dark")
	house(t, "[judgment]; optional = true", "light kormir 3").play("place kormir", "decline").shows(". kkkk . . . .")
	house(t, "[mercy]; optional = false", "light kormir 1, dark lyssa 2").play("place kormir").shows(". kk . . L .").waits("dark")
	house(t, "[early-grave]; optional = false", "light grenth 3").play("place grenth").offers("clear grenth").refuses("decline", "SG-15")
	mask := house(t, "[mirror-mask]; optional = true", "light lyssa 1").play("place lyssa")
	mask.play("decline").waits("dark")
	mask.play("place dark kormir").refuses("decline", "SG-22")
}

func TestEachPowersNumberCanBeChanged(t *testing.T) {
	house(t, "[grip-of-entropy]; turns = 2", "light grenth 1").play("place grenth", "place lyssa").waits("light").play("place kormir").waits("dark")
	house(t, "[mercy]; pegs = 3", "light kormir 1, dark lyssa 3, dark grenth 4").play("place kormir", "accept").shows("GGGG kk . . L .")
	house(t, "[judgment]; pegs = 5", "light kormir 3, dark lyssa 5").play("place kormir").shows(". kkkk . . L .")
	house(t, "[furious-hammer]; pegs = 2", "light balthazar 1, dark lyssa 1, dark grenth 1").play("place balthazar", "remove dark lyssa", "remove dark grenth").waits("dark")
	house(t, "[brimstone-effigy]; pegs = 2", "light balthazar 3").play("place balthazar", "place lyssa in grenth", "place lyssa in grenth").waits("dark")
	house(t, "[wild-growth]; pegs = 2", "light melandru 3").play("place melandru", "place lyssa", "place grenth", "place kormir").waits("light").play("place dwayna").waits("dark")
	house(t, "[mirror-mask]; pegs = 2", "light lyssa 1").play("place lyssa", "place grenth", "place kormir").refuses("place dwayna", "SG-22").
		play("place dark grenth", "place dark kormir").waits("dark")
	house(t, "[echoing-laughter]; pegs = 2", "light lyssa 3").play("place lyssa", "place dark grenth", "place dark kormir").tells("Dark misses a turn.").waits("light")
	house(t, "[healing-touch]; pegs = 3", "light dwayna 1").play("place dwayna", "place grenth", "place kormir").waits("light dwayna-2").play("place lyssa").waits("dark")
	house(t, "[shining-bulwark]; turns = 1", "light dwayna 3").play("place dwayna", "bar lyssa").refuses("place lyssa", "SG-29").play("place grenth", "place kormir", "place lyssa")
}

func TestMercyAndShelterFollowTheDomainThatWakesThem(t *testing.T) {
	house(t, `[lyssa]; two = "Mercy"`, "light lyssa 1, dark kormir 2").play("place lyssa", "accept").shows(". K . . ll .")
	four := house(t, `[lyssa]; four = "Sheltered Roots"`, "light lyssa 3, dark balthazar 1").play("place lyssa", "accept")
	four.play("place balthazar").refuses("remove light lyssa", "SG-27")
	four.play("place lyssa", "place grenth", "place kormir", "place lyssa").shows("g K B . llll .")
}

func TestEachOpenRulingCanBeSwitched(t *testing.T) {
	on := func(ruling string) string { return "[rulings]; " + ruling + " = true" }
	house(t, on("own-strays-wake-powers"), "light balthazar 3, light dwayna 1").play("place balthazar", "place lyssa in dwayna").waits("light dwayna-2")
	if claim := house(t, on("placer-claims"), "light lyssa 1").play("place lyssa", "place dark grenth").state().Claimants["grenth"]; claim != "light" {
		t.Errorf("%q has the claim", claim)
	}
	house(t, on("powers-avoid-last-domain"), "light dwayna 1").play("place dwayna").refuses("place dwayna", "SG-6")
	house(t, on("full-domains-always-reset"), "light balthazar 3, light grenth 5").play("place balthazar", "place lyssa in grenth").shows(". . bbbb . . .")
	house(t, on("opposing-takes-both-shades"), "light grenth 1, dark grenth 3", "opposing: on").play("place melandru").shows(". . . . . .")
	house(t, on("healing-either-shade"), "light dwayna 1").play("place dwayna", "place dark lyssa").shows(". . . . L dd")
	house(t, on("missed-turns-add-up")+`; [kormir]; two = "Grip of Entropy"`, "light grenth 1, light kormir 1", beginners, "pieces: 2").
		play("place grenth", "place kormir", "place lyssa", "place dwayna").waits("light")
	house(t, on("bars-stop-own-shade-only"), "light dwayna 3, dark lyssa 1").play("place dwayna", "bar grenth", "place lyssa").
		refuses("place dark grenth", "SG-29").play("place light grenth")
}

func TestAMistakeInHouseRulesGetsItsLineAndCause(t *testing.T) {
	for file, want := range map[string]string{
		"[grenth]\ntwo = \"Furious Hamer\"":                         `line 2: "Furious Hamer" is not a power`,
		"[grenth]\nthree = \"Mercy\"":                               `line 2: "three" is not a key`,
		"[grenth]\ntwo = 2":                                         "line 2: two has the wrong kind of value",
		"\n[zeus]\ntwo = \"Mercy\"":                                 `line 2: "zeus" is not a key`,
		"[mercy]\n\npegs = 6":                                       "line 3: pegs must be from 1 to 5, and is 6",
		"[early-grave]\npegs = 1":                                   `line 2: "pegs" is not a key`,
		"[lyssa]\nname = \"grenth\"":                                "line 2: Lyssa cannot be called \"grenth\", because that name belongs to Grenth",
		"[lyssa]\nname = \" \"":                                     "line 2: the new name of Lyssa needs a letter",
		"[lyssa]\nname = \"\u3164\"":                                "line 2: the new name of Lyssa needs a letter",
		"[lyssa]\nname = \"a\\bb\"":                                 "line 2: the new name of Lyssa has a control character",
		"[mercy]\nname = \"None\"":                                  "line 2: Mercy cannot be called",
		"[lyssa]\nname = \"" + strings.Repeat("e\u0301", 17) + "\"": "line 2: the new name of Lyssa has 17 characters, and the most is 16",
	} {
		_, err := engine.Start("sixgods", map[string]string{"powers": file})
		if _, ok := errors.AsType[*engine.OptionError](err); !ok || !strings.Contains(strings.ReplaceAll(err.Error(), `"`, ""), strings.ReplaceAll(want, `"`, "")) {
			t.Errorf("%q gave %v, want %s", file, err, want)
		}
	}
}

func TestNewNamesLeavePlayersNamesAndMovesAlone(t *testing.T) {
	house(t, `[grenth]; name = "100% Odin"; two = "pity"; [mercy]; name = "Pity"`, "light grenth 1", `light-name: "Mercy"`).play("place grenth").
		tells("Mercy holds 100% Odin with two pegs, which wakes Pity.")
}

func TestGamesUnderHouseRulesAreToldInTheirOwnNamesAndReplay(t *testing.T) {
	t.Parallel()
	for seed := uint64(1); seed < toolbox.Repeats[uint64](60, 4); seed += 2 {
		game, err := engine.Start("sixgods", map[string]string{"powers": oddrules.File(seed)})
		expect.NoError(t, err)
		for random := rand.New(rand.NewPCG(seed, 1)); !game.Over() && game.Moves() < 200; {
			view := game.View(engine.Spectator)
			said := view.Prompt + game.Diagram("")
			for _, move := range []string{"decline", "accept", "place light lyssa", "place dark lyssa in grenth", "remove dark grenth"} {
				if _, err := game.Play(engine.Referee, move); err != nil {
					said += err.Error()
				}
			}
			game, err = game.Play(engine.Referee, view.Legal[random.IntN(len(view.Legal))])
			expect.NoError(t, err)
			for _, event := range game.LastMove("").Events {
				said += event.Text
			}
			if slices.ContainsFunc(append(oddrules.AuthorsNames(), "%!"), func(name string) bool { return strings.Contains(said, name) }) {
				t.Fatalf("seed %d: %s", seed, said)
			}
		}
		if again, err := engine.ReadRecord([]byte(game.Record())); err != nil || !again.SameState(game) {
			t.Fatalf("this does not replay (%v):\n%s", err, game.Record())
		}
	}
}

func TestSG30Version2FreesTheStraysThatStopVersion1(t *testing.T) {
	clogged := "arrange dark to move, light grenth 4, light melandru in grenth 1"
	for _, pair := range []string{"kormir lyssa", "balthazar dwayna", "melandru grenth", "lyssa kormir", "dwayna balthazar"} {
		domain, colour, _ := strings.Cut(pair, " ")
		clogged += ", light " + domain + " 5, light " + colour + " in " + domain + " 1"
	}
	setUp(t, "", beginners, "rules: 1").play(clogged + ", light grenth 1").waits("nobody")
	setUp(t, "", beginners, "rules: 2").play(clogged + ", light grenth 1").shows("ggggg kkkkk bbbbb mmmmm lllll ddddd").waits("dark")
}

func TestSG31PlayersCanSetThePosition(t *testing.T) {
	game := setUp(t, "light dwayna 3, dark melandru 1", beginners).play("place dwayna", "bar lyssa", "place melandru", "accept")
	set := game.play("ARRANGE dark mel 2,light dwayna in kormir 1, light grenth 2, dark to move").shows("gg d . MM . .").waits("dark").refuses("place lyssa", "SG-29").
		tells("The board has two light pegs in Grenth, one stray light Dwayna peg in Kormir and two dark pegs in Melandru.")
	if written := set.game.LastMove("").Text; written != "arrange dark melandru 2, light dwayna in kormir 1, light grenth 2, dark to move" {
		t.Errorf("the move is written as %q", written)
	}
	if state := set.state(); !state.Sides["dark"].Sheltered || state.Claimants["dwayna"] != "light" || len(state.Upkeep) != 7 {
		t.Errorf("the shelter or a claim is lost, or the pegs to move are wrong: %+v", state)
	}
	for _, move := range []string{"arrange dark melandru 1", "arrange dark melandru 2, no effects"} {
		if game.play(move).waits("light").state().Sides["dark"].Sheltered {
			t.Errorf("the shelter outlasts %q", move)
		}
	}
	grown := setUp(t, "light melandru 3", "pieces: 2").play("place melandru", "arrange light lyssa 1")
	grown.play("place grenth", "place dwayna").waits("dark").play("place grenth", "place dwayna", "place balthazar", "place melandru").waits("light")
	game.play("arrange dark to move, no effects", "place lyssa")
	setUp(t, "light balthazar 1").play("place balthazar").waits("light balthazar-2").play("arrange light lyssa 1").waits("light")
	for _, move := range []string{"", "light lyssa 6", "light lyssa 3, dark lyssa 3", "light lyssa 7", "dark lyssa 2, dark kormir 2", "lyssa 1", "light lyssa 5, light lyssa in grenth 2"} {
		setUp(t, "").refuses("arrange "+move, "SG-31")
	}
}

func TestAReviewBeginsFromThePositionThatWasAgreed(t *testing.T) {
	game := setUp(t, "").play("place lyssa", "place grenth", "arrange light dwayna 5", "place dwayna").game
	review, err := engine.ReviewGame(game, func(search func(context.Context)) error { search(t.Context()); return nil })
	if err != nil || len(review.Positions) != 2 || review.Positions[0].After != 3 || review.LostAt != 0 {
		t.Errorf("the review is %+v, %v", review, err)
	}
}
