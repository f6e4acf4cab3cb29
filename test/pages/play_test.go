package pages_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestOneTapOpensTheVirtualTableWithBothSeatsTaken(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/").Tap("Practise alone").Sees("Light to move").CheckScreen("virtual-start")
	p.Tap("Melandru hole 1").Sees("Dark to move").Tap("Lyssa hole 2").Sees("Light to move").Tap("Melandru hole 2").Sees("twice running").CheckScreen("virtual-wrong-peg")
	p.Tap("Melandru hole 2: light").Until(`!document.getElementById("warning")`).Tap("Kormir hole 1").Sees("Dark to move").
		Tap("Dwayna hole 1").Sees("Light to move").Tap("Melandru hole 5").Sees("Sheltered Roots: shelter")
	p.Tap("Grenth hole 1").Sees("a power is still waiting for an answer").CheckScreen("virtual-question").Tap("The board's Yes").Sees("Dark places a peg in Grenth")
	s.LatestGame().HasMoves("place light melandru", "place dark lyssa", "place light kormir", "place dark dwayna", "place light melandru", "accept", "place dark grenth")
}

func TestFriendsWithAWoodenBoardSetUpAPositionAndTapTheirMovesOnOnePhone(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/new/sixgods").TypeInto("[name=name-dark]", "Team B").Tap("Both", "[name=first][value=light]", "Start from a position")
	add := func(domain string, upTo int, shade string) {
		for count := 1; count <= upTo; count++ {
			p.Tap(domain + ":").Until(browser.Find(fmt.Sprintf("%s: %d %s", domain, count, shade)))
		}
	}
	add("Kormir", 3, "light")
	add("Lyssa", 3, "light")
	p.Sees("Opposing Gods would take them").Tap("Take its pegs out", "Lyssa:").Until(browser.Find("Lyssa: empty")).Tap("Add light")
	add("Balthazar", 3, "light")
	p.Tap("Add dark")
	add("Grenth", 4, "dark")
	p.CheckScreen("new-game-position").Tap("Start the game").Sees("Light v Team B")

	p.Tap("Balthazar", "Place light Balthazar").Sees("Brimstone Effigy: place any").Tap("Dwayna", "Place dark Melandru peg in Dwayna").CheckScreen("play-effigy")
	p.Tap(".confirm .primary").Sees("Team B to move").Tap("Lyssa", "Place dark Lyssa").Sees("Light to move")
	p.Tap("Kormir").Sees("Grenth goes down to one dark peg").CheckScreen("play-preview-judgment").Tap("Place light Kormir")
	p.Sees("Take out").Sees("3 dark Grenth").Sees("3 light Kormir").InView("#chores").CheckScreen("play-wooden")
	p.Tap("Undo the last move").Sees("Move 4 is taken back").TapAgain().Sees("Put in").Sees("3 dark Grenth").CheckScreen("play-undone").Tap("All legal moves", `#legal [value="place light melandru"]`).Sees("Team B to move")
	p.Tap("Menu", "End the game early").CheckScreen("menu").Tap("Team B resigns").Sees("Light wins!")
	s.LatestGame().HasMoves("place light balthazar", "place dark melandru in dwayna", "place dark lyssa", "place light melandru", "resign dark")
}

func TestTheCoinSaysWhoStarts(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	browser.Join(t, s, "/new/sixgods").Tap("On-screen board").CheckScreen("new-game-ways").Tap("Start the game").Sees("The coin toss")
	firsts := map[string]bool{}
	for tosses := 0; len(firsts) < 2 && tosses < 64; tosses++ {
		s.Call("", "POST", "/new/sixgods", "first=coin", "Content-Type", "application/x-www-form-urlencoded", "Cookie", "pegwarden_key="+s.Key).Is(303)
		firsts[s.LatestGame().View().Options["first"]] = true
	}
	if !firsts["light"] || !firsts["dark"] {
		t.Errorf("64 tosses gave only %v", firsts)
	}
}

func TestTeammatesConsentAndTakingOverOnPhones(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "sixgods", "consent": true, "options": {"setup": "light dwayna 3"}, "names": {"light": "Ada", "dark": "Ben"}}`)
	page := "/games/" + g.ID
	ada := browser.Join(t, g.Server, page).Tap("Play as Ada").Sees("Your move").Tap("Invite a player").Sees("To join, scan this").CheckScreen("seats")
	link := browser.Evaluate[string](ada.Tap("Add a teammate"), `document.querySelector(".team-link").href`)
	g.Tokens["dark"] = g.Sit("dark", "")
	ada.Tap("Back")

	friend := browser.NewPhone(t, g.URL).Scan(link).CheckScreen("invited").Tap("Join Ada").Sees("Your move")
	friend.Tap("Dwayna", "Place light Dwayna").Sees("Shining Bulwark: bar").Tap("Lyssa", "Bar Lyssa")
	ada.Sees("Ben is barred from Lyssa for 2 more turns").CheckScreen("play-barred")
	g.Post("dark", "undo", "").Is(202)
	ada.Sees("Ben asks to take back").InView("Yes, take it back", "No, keep the move").CheckScreen("play-consent").Tap("Yes, take it back").Sees("Shining Bulwark: bar")

	spare := browser.Join(t, g.Server, page).Sees("You are watching").CheckScreen("play-watching").Tap("Join a team", "Has their phone died", "Take over this seat").Sees("Your move")
	ada.Sees("You are watching").Sees("takes over the seat of Ada")
	spare.Open("/share").CheckScreen("invite-friends").Open("/games/nope").Sees("There is no game").CheckScreen("problem")
}

func TestAStaleTapIsExplainedAndMakesNoMove(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "sixgods", "options": {"pieces": "2"}}`)
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Light").Sees("Your move").Tap("Lyssa").SetVisible(false)
	g.Tokens["dark"] = g.Sit("dark", "")
	g.Post("dark", "moves", `{"move": "resign"}`).Is(200)
	g.Post("dark", "undo", "").Is(200)
	p.Tap("Place light Lyssa").Sees("The game has moved on").CheckScreen("play-refused")
	g.HasMoves()
}

func TestALateAnswerToOneMoveLeavesTheNextChoiceAlone(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/new/sixgods").Tap("[name=first][value=light]", "Both", "Start the game").Sees("Light")
	browser.Evaluate[bool](p.Until(browser.Find("Lyssa")), `const usual = fetch, held = new Promise((release) => { window.release = release; });
		window.fetch = async (...asked) => { const answer = await usual(...asked); await held; return answer; };
		document.addEventListener("sent", () => { window.answered = true; }); true`)
	p.Tap("Lyssa", "Place light Lyssa").Sees("Light places").Tap("Grenth").Until(browser.Find("Place dark Grenth"))
	p.Until("release(), window.answered").Assert(browser.Find("Place dark Grenth")+" !== undefined", "the choice was dropped")
}

func TestAPlayerNamedScriptStaysText(t *testing.T) {
	t.Parallel()
	const name = `<script>faults.push("ran")</script><img src=x>"'`
	g := testserver.StartInProcess(t).Create(testserver.JSON(map[string]any{"game": "sixgods", "names": map[string]string{"light": name, "dark": strings.Repeat("W", 80)}})).Seated()
	p := browser.Join(t, g.Server, "/games/"+g.ID)
	g.Play("place grenth")
	for _, path := range []string{"/games/" + g.ID, "/games/" + g.ID + "#tab-log", "/games/" + g.ID + "/seats", "/games/" + g.ID + "/replay?move=1", "/screen", "/games", "/"} {
		p.Open(path).Sees(name).Assert(`!document.querySelector("#page script, img[src=x]") && faults.length === 0`, "the name became markup at "+path)
		p.Assert(`document.documentElement.scrollWidth <= 360`, "a long name widens "+path)
	}
}

func TestRecordsAreImportedFromAFileOrPasted(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/games").Tap("Open a game file").TypeInto("[name=text]", "game: sixgods\rplace zeus").Tap("Open it as").Sees(`line 2: "place zeus" is refused`).CheckScreen("import-refused")
	p.Assert(`document.querySelector("[name=text]").value.includes("zeus")`, "the text was lost")
	p.HasSelected("text", "place zeus")
	file := toolbox.Path("engine/testdata/sixgods/jim-hammer-into-laughter.game")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{file}))
	p.Tap("Open it as").Sees("Light wins!")
}

func TestTheSpellBookPrintsOnTwoPages(t *testing.T) {
	t.Parallel()
	browser.Join(t, testserver.StartInProcess(t), "/sheet/spellbook").Sees("well-wisher").PrintsOnPages("book", 2)
}

func TestTheSheetIsSearchedSavedAndPrintedWithoutTheBridge(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t)
	p := browser.Join(t, s, "/sheet/sixgods").Sees("vanirEinherjar.3695").CheckScreen("sheet")
	saved := s.Call(s.Key, "GET", "/sheet/sixgods/download", "").Is(200).Body
	printed, err := exec.Command(program.Path(t), "sheet", "sixgods").Output()
	if err != nil || !bytes.Equal(saved, printed) {
		t.Errorf("the saved sheet is not the command's: %v", err)
	}
	s.Kill()
	file := filepath.Join(t.TempDir(), "sheet.html")
	expect.NoError(t, os.WriteFile(file, saved, 0o600))
	p.Do(chromedp.Navigate("file://" + filepath.ToSlash(file)))
	p.PrintsOnPages("sheet", 4)
	p.Until(`document.getAnimations().length === 0`).TypeInto("#search", "skip green").Sees("Grip of Entropy").Assert(`!document.body.innerText.includes("Furious Hammer")`, "the search hides nothing")
}

func TestAChosenThemeOutlastsThePage(t *testing.T) {
	t.Parallel()
	const isDark = `getComputedStyle(document.documentElement).colorScheme === "dark"`
	browser.Join(t, testserver.StartInProcess(t), "/").Tap("This phone's settings", "Dark").Until(isDark).Open("/games").Assert(isDark, "the theme was forgotten")
}

func TestAMoveCanBeMadeWithTheKeyboard(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.SixGods)
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Light").Sees("Your move")
	browser.Evaluate[bool](p, "("+browser.Find("Lyssa")+").focus(); true")
	p.Press("Enter")
	p.Until(`document.activeElement.value === "place light lyssa"`)
	g.HasMoves()
	p.Press("Enter").Sees("Dark to move")
}

func TestAPhoneOnItsSideShowsTheWholeBoard(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	browser.NewScreen(t, s.URL, 640, 360).Open("/?key="+s.Key).Tap("Practise alone", "Melandru hole 5").Sees("Dark to move").CheckScreen("virtual-landscape").
		Assert(`document.querySelector(".board").getBoundingClientRect().bottom <= 360 && scrollY === 0`, "the board is cut off")
}
