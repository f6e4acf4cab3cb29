package test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/bridge"
)

func joined(t *testing.T, s *server, path string) *phone {
	t.Helper()
	return newPhone(t, s.url).open(path + "?key=" + s.key)
}

func (s *server) latest() *game {
	s.Helper()
	return s.gameAt(decode[map[string][]bridge.Summary](s.call(s.key, "GET", "/api/v1/games", "").is(200))["games"][0].ID)
}

func TestOneTapOpensTheVirtualTableWithBothSeatsTaken(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/").tap("Try it").sees("Light to move").look("virtual-start")
	p.tap("Melandru hole 1").sees("Dark to move").tap("Lyssa hole 2").sees("Light to move").tap("Melandru hole 2").sees("twice running").look("virtual-wrong-peg")
	p.tap("Melandru hole 2: light").until(`!document.getElementById("warning")`).tap("Kormir hole 1").sees("Dark to move").
		tap("Dwayna hole 1").sees("Light to move").tap("Melandru hole 5").sees("Sheltered Roots: shelter")
	p.tap("Grenth hole 1").sees("a power still waits").look("virtual-question").tap("The board's Yes").sees("Dark places in Grenth")
	s.latest().hasMoves("place light melandru", "place dark lyssa", "place light kormir", "place dark dwayna", "place light melandru", "accept", "place dark grenth")
}

func TestFriendsWithAWoodenBoardSetUpAPositionAndTapTheirMovesOnOnePhone(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/new/sixgods").types("[name=name-dark]", "Team B").tap("Both", "[name=first][value=light]", "Start from a position")
	add := func(domain string, upTo int, shade string) {
		for count := 1; count <= upTo; count++ {
			p.tap(domain + ":").until(finder(fmt.Sprintf("%s: %d %s", domain, count, shade)))
		}
	}
	add("Kormir", 3, "light")
	add("Lyssa", 3, "light")
	p.sees("Opposing Gods would take them").tap("Empty it", "Lyssa:").until(finder("Lyssa: empty")).tap("Add light")
	add("Balthazar", 3, "light")
	p.tap("Add dark")
	add("Grenth", 4, "dark")
	p.look("new-game-position").tap("Start the game").sees("Light v Team B")

	p.tap("Balthazar", "Place light Balthazar").sees("Brimstone Effigy: place any").tap("Dwayna", "Place dark Melandru in Dwayna").look("play-effigy")
	p.tap(".confirm .primary").sees("Team B to move").tap("Lyssa", "Place dark Lyssa").sees("Light to move")
	p.tap("Kormir").sees("Grenth goes down to one dark peg").look("play-preview-judgment").tap("Place light Kormir")
	p.sees("Take out").sees("3 dark Grenth").sees("3 light Kormir").inView("#chores").look("play-wooden")
	// The second half of a double tap lands just after the first has been answered.
	evaluate[bool](p, `document.addEventListener("sent", () => setTimeout(() => document.querySelector("[data-slow]").click()), {once: true}); true`)
	p.tap("Undo the last move").sees("Move 4 is taken back").sees("Put in").sees("3 dark Grenth").look("play-undone").tap("All legal moves", "place light melandru").sees("Team B to move")
	p.tap("Menu", "End the game early").look("menu").tap("Team B resigns").sees("Light wins!")
	s.latest().hasMoves("place light balthazar", "place dark melandru in dwayna", "place dark lyssa", "place light melandru", "resign dark")
}

func TestTheCoinSaysWhoStarts(t *testing.T) {
	t.Parallel()
	s := serve(t)
	joined(t, s, "/new/sixgods").tap("Start the game").sees("The coin falls for")
	firsts := map[string]bool{}
	for tosses := 0; len(firsts) < 2 && tosses < 64; tosses++ {
		s.call("", "POST", "/new/sixgods", "first=coin", "Content-Type", "application/x-www-form-urlencoded", "Cookie", "pegwarden_key="+s.key).is(303)
		firsts[s.latest().view().Options["first"]] = true
	}
	if !firsts["light"] || !firsts["dark"] {
		t.Errorf("64 tosses gave only %v", firsts)
	}
}

func TestTeammatesConsentAndTakingOverOnPhones(t *testing.T) {
	t.Parallel()
	g := serve(t).create(`{"game": "sixgods", "consent": true, "options": {"setup": "light dwayna 3"}, "names": {"light": "Ada", "dark": "Ben"}}`)
	page := "/games/" + g.id
	ada := joined(t, g.server, page).tap("Play as Ada").sees("Your move").tap("Invite a player").sees("Scan to join").look("seats")
	link := evaluate[string](ada.tap("Add a teammate"), `document.querySelector(".team-link").href`)
	g.tokens["dark"] = g.sit("dark", "")
	ada.tap("Back")

	friend := newPhone(t, g.url).scan(link).look("invited").tap("Join Ada").sees("Your move")
	friend.tap("Dwayna", "Place light Dwayna").sees("Shining Bulwark: bar").tap("Lyssa", "Bar Lyssa")
	ada.sees("Ben is barred from Lyssa for 2 turns").look("play-barred")
	g.post("dark", "undo", "").is(202)
	ada.sees("Ben asks to take back").look("play-consent").tap("Agree").sees("Shining Bulwark: bar")

	spare := joined(t, g.server, page).sees("You are watching").look("play-watching").tap("Join a team", "Has their phone died", "Take over this seat").sees("Your move")
	ada.sees("You are watching").sees("takes over the seat of Ada")
	spare.open("/share").look("invite-friends").open("/games/nope").sees("There is no game").look("problem")
}

func TestAStaleTapIsExplainedAndMakesNoMove(t *testing.T) {
	t.Parallel()
	g := serve(t).create(`{"game": "sixgods", "options": {"pieces": "2"}}`)
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Light").sees("Your move").tap("Lyssa").setVisible(false)
	g.tokens["dark"] = g.sit("dark", "")
	g.post("dark", "moves", `{"move": "resign"}`).is(200)
	g.post("dark", "undo", "").is(200)
	p.tap("Place light Lyssa").sees("The game has moved on").look("play-refused")
	g.hasMoves()
}

func TestALateAnswerToOneMoveLeavesTheNextChoiceAlone(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/new/sixgods").tap("[name=first][value=light]", "Both", "Start the game").sees("Light")
	evaluate[bool](p.until(finder("Lyssa")), `const usual = fetch, held = new Promise((release) => { window.release = release; });
		window.fetch = async (...asked) => { const answer = await usual(...asked); await held; return answer; };
		document.addEventListener("sent", () => { window.answered = true; }); true`)
	p.tap("Lyssa", "Place light Lyssa").sees("Light places").tap("Grenth").until(finder("Place dark Grenth"))
	p.until("release(), window.answered").holds(finder("Place dark Grenth")+" !== undefined", "the choice was dropped")
}

func TestAPlayerNamedScriptStaysText(t *testing.T) {
	t.Parallel()
	const name = `<script>faults.push("ran")</script><img src=x>"'`
	g := serve(t).create(asJSON(map[string]any{"game": "sixgods", "names": map[string]string{"light": name, "dark": strings.Repeat("W", 80)}})).seated()
	p := joined(t, g.server, "/games/"+g.id)
	g.play("place grenth")
	for _, path := range []string{"/games/" + g.id, "/games/" + g.id + "#tab-log", "/games/" + g.id + "/seats", "/games/" + g.id + "/replay?move=1", "/screen", "/games", "/"} {
		p.open(path).sees(name).holds(`!document.querySelector("#page script, img[src=x]") && faults.length === 0`, "the name became markup at "+path)
		p.holds(`document.documentElement.scrollWidth <= 360`, "a long name widens "+path)
	}
}

func TestRecordsAreImportedFromAFileOrPasted(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/games").tap("Import a record").types("[name=text]", "game: sixgods\rplace zeus").tap("Import as").sees(`line 2: "place zeus" is refused`).look("import-refused")
	p.holds(`document.querySelector("[name=text]").value.includes("zeus")`, "the text was lost")
	file, err := filepath.Abs("../engine/testdata/sixgods/jim-hammer-into-laughter.game")
	check(t, err)
	p.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{file}))
	p.tap("#toast", "Import as").sees("Light wins!")
}

func (p *phone) prints(name string, want int) {
	p.Helper()
	for size, paper := range map[string]chromedp.PaperSize{"a4": chromedp.PaperA4, "letter": chromedp.PaperLetter} {
		pdf, err := chromedp.Run(p.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(paper)))
		check(p, err)
		if pages := len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(pdf, -1)); pages != want {
			p.Errorf("on %s paper the %s takes %d pages, want %d", size, name, pages, want)
		}
		if *screenshots != "" {
			check(p, os.WriteFile(filepath.Join(*screenshots, name+"-"+size+".pdf"), pdf, 0o600))
		}
	}
}

func TestTheSpellBookPrintsOnOnePage(t *testing.T) {
	t.Parallel()
	joined(t, serve(t), "/sheet/spellbook").sees("well-wisher").prints("book", 1)
}

func TestTheSheetIsSearchedSavedAndPrintedWithoutTheBridge(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/sheet/sixgods").sees("vanirEinherjar.3695").look("sheet")
	saved := s.call(s.key, "GET", "/sheet/sixgods/download", "").is(200).body
	printed, err := exec.Command(binary(t), "sheet", "sixgods").Output()
	if err != nil || !bytes.Equal(saved, printed) {
		t.Errorf("the saved sheet is not the command's: %v", err)
	}
	s.kill()
	file := filepath.Join(t.TempDir(), "sheet.html")
	check(t, os.WriteFile(file, saved, 0o600))
	p.do(chromedp.Navigate("file://" + filepath.ToSlash(file)))
	p.prints("sheet", 2)
	p.types("#search", "skip green").sees("Grip of Entropy").holds(`!document.body.innerText.includes("Furious Hammer")`, "the search hides nothing")
}

func TestAChosenThemeOutlastsThePage(t *testing.T) {
	t.Parallel()
	const isDark = `getComputedStyle(document.documentElement).colorScheme === "dark"`
	joined(t, serve(t), "/").tap("This phone's settings", "Dark").until(isDark).open("/games").holds(isDark, "the theme was forgotten")
}

func TestAMoveCanBeMadeWithTheKeyboard(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame)
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Light").sees("Your move")
	evaluate[bool](p, "("+finder("Lyssa")+").focus(); true")
	// As a keyboard sends it. chromedp.KeyEvent sends the character apart, which no page can cancel.
	enter := func() {
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "Enter", Text: "\r", WindowsVirtualKeyCode: '\r'})
		check(t, err)
	}
	enter()
	p.until(`document.activeElement.value === "place light lyssa"`)
	g.hasMoves()
	enter()
	p.sees("Dark to move")
}

func TestAPhoneOnItsSideShowsTheWholeBoard(t *testing.T) {
	t.Parallel()
	s := serve(t)
	newScreen(t, s.url, 640, 360).open("/?key="+s.key).tap("Try it", "Melandru hole 5").sees("Dark to move").look("virtual-landscape").
		holds(`document.querySelector(".board").getBoundingClientRect().bottom <= 360 && scrollY === 0`, "the board is cut off")
}
