package pages_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// fill gives a field its value at once, as pasting into it or picking from its list does.
func fill(p *browser.Phone, field, value string) *browser.Phone {
	p.Helper()
	return p.Until(fmt.Sprintf(`(field => field && (field.value = %q))(%s)`, value, browser.Find(field)))
}

func atTop(p *browser.Phone) *browser.Phone { return p.Until(`(scrollTo(0, 0), true)`) }

func TestTheManualsGamesNightIsWhatThePhonesShow(t *testing.T) {
	t.Parallel()
	s, f := testserver.StartInProcess(t), &figure{T: t}
	host := browser.Join(t, s, "/events").Sees("Start an event")
	f.note(host)
	fill(fill(host.Tap("Six Gods"), "[name=event-name]", "Friday club"), "[name=event-minutes]", "30")
	fill(host, "[name=event-players]", "1. Ada\n2. Ben\n3. Cleo\n4. Dev\n5. ada").Tap("Create the event").Sees("Ada is in the list twice")
	host.Assert(`document.querySelector("textarea").value.endsWith("5. ada")`, "the list has been lost")
	f.add(fill(host, "[name=event-players]", "1. Ada\n2. Ben\n3. Cleo\n4. Dev\n5. Edith").Until(`(document.querySelector("#fault").remove(), true)`), "light")
	f.add(host.Tap("Create the event").Sees("5 players"), "light")
	host.Assert(`document.querySelector(".qr").getBoundingClientRect().bottom <= innerHeight`, "the invitation is not on the first screen")
	e := s.EventAt(strings.Split(browser.Evaluate[string](host, "location.pathname"), "/")[2])
	ada := fill(browser.Join(t, s, "/").Tap("Friday club"), "[name=player]", "1")
	f.add(ada.Sees("On the list").Lacks("0–0–0").CheckScreen("event-join"), "light")
	ada.Tap("This is me").Sees("You are in")
	f.note(ada)
	f.save("night-start")

	host.Sees("1 has joined on a phone").Tap("Pair round 1").TapAgain().Sees("2 tables have no result yet")
	f.add(ada.Sees("Your move").Sees("Round 1, table 1").Sees(" left.").InView("#event-place"), "light")
	f.note(host.Tap("Players").Sees("Who else has come?"))
	f.add(fill(host, "[name=names]", "Farid").Tap("Add to the event").Sees("Edith and Farid have no game").Sees("takes the place of a bye").CheckScreen("event-desk"), "light")
	f.add(host.Tap("Pair them in round 1").Sees("3 tables have").Tap("#table-2").Sees("Dev v Ben"), "light")
	host.Tap("Ben won").Sees("2 tables have")
	f.save("night-round")

	// Ada looks back at the event, and is not sent to the same game twice.
	ada.Tap("Kormir", "Place light Kormir").Sees("Cleo to move").Tap("See the event").Sees("Go to table 1").Tap("Open Ada's game").Sees("Cleo to move")
	first := ada.CurrentGame(s)
	first.Tokens["dark"] = e.Join(3)
	first.PlayAs("dark", "place grenth", "resign")
	f.add(ada.Sees("Ada wins!").Sees("Back to the event").Lacks("Rematch"), "light")
	f.add(ada.Tap("Copy as a story").Sees("Copy the story").Tap("Copy the story").Sees("Copied."), "light")
	copiesWithNoClipboardAPI(ada, "Six Gods' Wrath\nAda as Light against Cleo as Dark\n\nAda places a peg in Kormir.")

	// A phone that slept through the pairing is sent on when it wakes, from whichever of its game's pages it is on.
	ada.SetVisible(false)
	e.Enter(1, 3, "draw")
	host.Tap("Pair round 2").Sees("Round 2 of 3")
	ada.SetVisible(true).Sees("Round 2, table 1").Sees("Ben v Ada")
	for table := 1; table <= 3; table++ {
		e.Enter(2, table, "second")
	}
	ada.Sees("Ada won. The host entered this result.")
	e.Pair(3)
	ada.Sees("Round 3, table")
	for table, result := range []string{"second", "first", "draw"} {
		e.Enter(3, table+1, result)
	}
	f.note(host.Sees("That was the last round"))
	f.note(host.Tap("End the event").Sees("wins the event!"))
	ada.Sees("wins the event!")
	f.add(atTop(host.Tap("Print or export").Sees("How places are decided").CheckScreen("event-standings")), "light")
	host.PrintsOnPages("standings", 1)
	f.save("night-end")

	f.note(host.Open(e.Page + "/players/1").Sees("Forget their phone"))
	f.note(host.Open(e.Page + "/rounds/1/tables/1").Sees("Somebody did not play"))
	f.namesOnlyWhatWasShown("docs/games-night.md")
}

// note counts a screen's words as shown, and takes no picture.
func (f *figure) note(p *browser.Phone) {
	f.Helper()
	f.shown.WriteString(browser.Evaluate[string](p, `document.body.textContent`))
}

// namesOnlyWhatWasShown demands that whatever a page of the manual has in bold was on some screen.
func (f *figure) namesOnlyWhatWasShown(path string) {
	f.Helper()
	page, err := os.ReadFile(toolbox.Path(path))
	expect.NoError(f, err)
	shown := strings.Join(strings.Fields(f.shown.String()), " ")
	for _, quoted := range regexp.MustCompile(`\*\*([^*]+)\*\*`).FindAllSubmatch(page, -1) {
		if label := strings.Join(strings.Fields(string(quoted[1])), " "); !strings.Contains(shown, label) {
			f.Errorf("the manual names %q, which none of its screens has", label)
		}
	}
}

// copiesWithNoClipboardAPI empties the story's box, and pastes into it what the phone has copied.
func copiesWithNoClipboardAPI(p *browser.Phone, beginning string) {
	p.Helper()
	p.Assert(`!isSecureContext && !navigator.clipboard`, "this page has the clipboard API")
	p.Until(`(story.value = "", story.focus(), true)`)
	_, err := chromedp.Call(p.Tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Commands: []string{"paste"}})
	expect.NoError(p, err)
	p.Until(fmt.Sprintf(`story.value.startsWith(%q)`, beginning))
}

// hallFits is true if nothing runs off a hall screen, and the smallest name is at least a thirty-second of its height.
const hallFits = `[...document.querySelectorAll(".hall-rows li, article, .byes, .round-clock, .qr, h1")].every((e) => {
		const box = e.getBoundingClientRect();
		return box.bottom <= innerHeight && box.right <= innerWidth && box.height > 0;
	}) && [...document.querySelectorAll(".hall-name")].every((e) => parseFloat(getComputedStyle(e).fontSize) >= innerHeight / 32)`

func TestTheManualsHallScreenCanBeReadAcrossARoomFrom4To128Players(t *testing.T) {
	t.Parallel()
	s, f := testserver.StartInProcess(t), &figure{T: t}
	screen := browser.NewScreen(t, s.URL, 1280, 720).Open("/hall?page=2&key=" + s.Key).Sees("Every game will appear here")
	casual := gameBetween(s, "Ada", "Ben").Seated().Play("place kormir")
	screen.Sees("Ben to move").SavePicture("hall-no-event").Assert(hallFits, "one game does not fit")
	s.Call(s.Key, "DELETE", casual.Path, "").Is(204)
	for _, size := range []struct {
		players int
		game    string
	}{{4, "gemguardian"}, {9, "sixgods"}, {128, "sixgods"}} {
		e := s.StartEvent(bridge.EventSetup{Name: "Friday club", Game: size.game, Players: testserver.Names(size.players), Minutes: 30, Paper: size.players > 9})
		name := fmt.Sprint("hall-", size.players, "-", size.game)
		screen.Sees("Before round 1").SavePicture(name+"-before").Assert(hallFits, name+" does not fit before round 1")
		e.PlayRound(1)
		for _, table := range e.Pair(2).Tables {
			if table.Table%3 == 2 && table.Table < 21 {
				e.Enter(2, table.Table, "first")
			} else if size.players == 9 {
				s.GameAt(table.Game).Seated().Play([]string{"place kormir", "place grenth", "place dwayna", "place lyssa", "place melandru"}[:table.Table+1]...)
			}
		}
		screen.Sees("Round 2 of").Sees("1–0").SavePicture(name).Assert(hallFits, name+" does not fit")
		if size.players > 4 {
			f.add(screen, map[bool]string{true: "dark", false: "light"}[size.players == 9])
			f.save(fmt.Sprint("night-hall-", size.players))
		}
		e.Do("PATCH", "", `{"ended": true}`).Is(200)
		screen.Sees("Ended after 2 rounds").SavePicture(name + "-end")
	}
}
