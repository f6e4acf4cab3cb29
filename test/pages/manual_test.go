package pages_test

import (
	"flag"
	"image"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var retake = flag.Bool("retake", false, "take the manual's pictures again, into docs/images")

// figure is one of the manual's pictures, which is a row of screens.
type figure struct {
	*testing.T
	screens []image.Image
	// shown has the words of every screen so far, in this figure and those before it.
	shown strings.Builder
}

func (f *figure) add(p *browser.Phone, theme string) {
	f.Helper()
	f.shown.WriteString(browser.Evaluate[string](p, `document.body.textContent + Array.from(document.querySelectorAll("[aria-label]"), (e) => e.ariaLabel)`))
	if *retake {
		f.screens = append(f.screens, p.Picture(theme))
	}
}

func (f *figure) save(name string) {
	f.Helper()
	if *retake {
		browser.SaveSideBySide(f.T, toolbox.Path("docs/images/"+name+".jpg"), f.screens...)
	}
	f.screens = nil
}

func TestTheManualsFirstEveningIsWhatThePhonesShow(t *testing.T) {
	t.Parallel()
	s, f := testserver.StartInProcess(t), &figure{T: t}
	ada, ben := browser.Join(t, s, "/"), browser.Join(t, s, "/")
	f.add(ada.Sees("Choose a game"), "light")
	f.add(ben.Tap("Learn to play").Sees("lesson"), "light")
	f.add(ben.Tap("Start").Until(`document.querySelector(".board")`), "light")
	f.save("evening-learn")

	f.add(ada.Tap("Start a game").TypeInto("[name=name-light]", "Ada"), "light")
	ada.Tap("[name=first][value=light]", "Start the game").Sees("Your move")
	f.add(ben.Open("/").Sees("Ada v Dark"), "light")
	f.add(ben.Tap("Ada v Dark").TypeInto("#sit [name=name]", "Ben"), "light")
	ben.Tap("Play as Dark").Sees("Ada to move")
	f.save("evening-start")

	ada.Sees("Ada v Ben").Tap("Kormir", "Place light Kormir")
	ben.Sees("Your move").Tap("Grenth", "Place dark Grenth")
	ada.Sees("Your move").Tap("Dwayna", "Place light Dwayna")
	f.add(ben.Sees("Your move").Tap("Melandru").Sees("Opposing Gods"), "light")
	f.add(ben.Tap(explainedWord(ben, "#choices", "Opposing%20Gods")).Sees("Close"), "light")
	ben.Tap("Close", "Place dark Melandru")
	f.add(ada.Sees("Take out"), "light")
	f.save("evening-move")

	f.add(searchFor(ada.Tap("Rules"), "mercy").Until(firstAnswerHas("Mercy")), "light")
	f.add(ben.Tap("Undo").Sees("Your move").Tap("Log").Sees("Replay the moves"), "light")
	f.add(ada.Tap("Menu").Sees("End the game early"), "light")
	f.save("evening-help")

	f.add(ben.Open("/new/spellbook").Tap("[name=first][value=north]", "Start the game").Sees("Your roll"), "dark")
	f.add(ben.UploadPhoto(dicerenders.Named("two-black.jpg").JPEG).Sees("Accept 2 and 2").Until(`[...document.images].every((picture) => picture.complete)`), "dark")
	f.add(ben.Tap("Accept 2 and 2").Sees("End turn"), "dark")
	f.save("evening-dice")

	page, err := os.ReadFile(toolbox.Path("docs/first-evening.md"))
	expect.NoError(t, err)
	shown := strings.Join(strings.Fields(f.shown.String()), " ")
	for _, quoted := range regexp.MustCompile(`\*\*([^*]+)\*\*`).FindAllSubmatch(page, -1) {
		if label := strings.Join(strings.Fields(string(quoted[1])), " "); !strings.Contains(shown, label) {
			t.Errorf("the manual names %q, which none of its screens has", label)
		}
	}
}

func TestTheManualShowsEachGameInPlay(t *testing.T) {
	t.Parallel()
	s, f := testserver.StartInProcess(t), &figure{T: t}
	for _, shown := range []struct {
		game, theme string
		moves       int
	}{{"sixgods", "light", 12}, {"gemguardian", "dark", 40}, {"eyeoftheworld", "light", 90}, {"goodvsbad", "dark", 60}} {
		start, err := engine.Start(shown.game, nil)
		expect.NoError(t, err)
		whole, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(3, 1)))
		expect.NoError(t, err)
		first, game := start.Seats()[0], whole.After(shown.moves)
		for game.Moves() < whole.Moves() && *game.View(engine.Referee).ToMove != first {
			game = whole.After(game.Moves() + 1)
		}
		g := s.Create(game.Record())
		g.Sit(start.Seats()[1], `{"name": "Ben"}`)
		f.add(browser.Join(t, s, "/games/"+g.ID).TypeInto("#sit [name=name]", "Ada").Tap("Play as").Sees("Your move").Until(`(scrollTo(0, 0), true)`), shown.theme)
	}
	f.save("four-games")
}
