package api_test

import (
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// matchesIn returns the groups of each match of a pattern in a page.
func matchesIn(page testserver.Reply, pattern string) (all [][]string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(page.Body), -1) {
		all = append(all, match[1:])
	}
	return all
}

func TestTheLogReadsOldestFirstOnEveryPageThatHasIt(t *testing.T) {
	t.Parallel()
	long := samplegames.LongSixGods(t, 100)
	g := testserver.StartInProcess(t).Create(long.Record())
	// read demands that a page has just the entries from one number to another, in order.
	read := func(path string, first, last int) testserver.Reply {
		t.Helper()
		page := g.Call(g.Key, "GET", path, "").Is(200)
		var got, want []string
		for _, match := range matchesIn(page, `data-entry="(\d+)"`) {
			got = append(got, match[0])
		}
		for entry := first; entry <= last; entry++ {
			want = append(want, strconv.Itoa(entry))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the entries %v, want %d to %d", path, got, first, last)
		}
		return page
	}
	link := func(page testserver.Reply, label string) string {
		return matchesIn(page, `href="([^"#]+)[^"]*">`+label)[0][0]
	}
	read("/games/"+g.ID+"/screen", 96, 100)
	tab := read("/games/"+g.ID, 61, 100)
	middle := read(link(tab, "Show earlier moves"), 21, 60)
	first := read(link(middle, "Show earlier moves"), 1, 20)
	first.Lacks("Show earlier moves")
	read(link(first, "Show later moves"), 21, 60)
	read(link(middle, "Show later moves"), 61, 100)
}

func TestOnlyTheAPICitesTheNumberOfARuling(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.SixGods).Seated().Play("place grenth", "place lyssa")
	g.Post("light", "moves", `{"move": "place grenth"}`).Is(422, `"ruling":"SG-`)
	const form = "application/x-www-form-urlencoded"
	toast := g.Call(g.Tokens["light"], "POST", "/games/"+g.ID+"/move", "move=place+grenth", "Content-Type", form).Is(422, "Grenth")
	toast.Lacks("(SG-")
	g.Call(g.Tokens["light"], "POST", "/games/"+g.ID+"/move", "move=place+grenth", "Content-Type", form, "Accept", "text/html").Is(422, "Grenth").Lacks("SG-")

	record := "--x\r\nContent-Disposition: form-data; name=text\r\n\r\n" + g.Record() + "place grenth\r\n--x--\r\n"
	g.Call(g.Key, "POST", "/games", record, "Content-Type", "multipart/form-data; boundary=x").Is(422, "is refused").Lacks("(SG-")
}

func TestEveryLegalMoveIsListedInWordsOfItsOwn(t *testing.T) {
	t.Parallel()
	for _, info := range engine.Games() {
		t.Run(info.ID, func(t *testing.T) {
			t.Parallel()
			s := testserver.StartInProcess(t)
			start, err := engine.Start(info.ID, map[string]map[string]string{"goodvsbad": {"pause": "0"}}[info.ID])
			expect.NoError(t, err)
			whole, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 1)))
			expect.NoError(t, err)
			listed := 0
			for moves := 0; moves < whole.Moves(); moves += 1 + whole.Moves()/20 {
				game := whole.After(moves)
				if waiting := game.View(engine.Referee).Waiting; len(waiting) > 0 && slices.Contains(game.Seats(), waiting[0]) {
					g := s.Create(game.Record())
					listed += checkMoveRows(g.Call(g.Sit(waiting[0], ""), "GET", "/games/"+g.ID+"/moves", "").Is(200))
				}
			}
			if listed == 0 {
				t.Error("no move was listed")
			}
		})
	}
}

// checkMoveRows demands that each button is a sentence that no other has, and that each group has a title. It counts the buttons.
func checkMoveRows(page testserver.Reply) int {
	page.Helper()
	moveByWords := map[string]string{}
	for _, row := range matchesIn(page, `<button class="row" name="move" value="([^"]+)">(.*?)</button>`) {
		move, words := html.UnescapeString(row[0]), html.UnescapeString(row[1])
		if strings.Contains(words, "<b>"+move+"<") || strings.Contains(words, "cannot be described") {
			page.Errorf("%q is listed as %s", move, words)
		}
		if other, taken := moveByWords[words]; taken {
			page.Errorf("both %q and %q are listed as %s", other, move, words)
			break
		}
		moveByWords[words] = move
	}
	for _, title := range matchesIn(page, `<summary>([^<]*)</summary>`) {
		if !strings.Contains(title[0], " …") {
			page.Errorf("a group of moves has the title %q", title[0])
		}
	}
	return len(moveByWords)
}

func TestHomeGivesEachGameAPictureOfItsOwnAndOneButton(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	cards := matchesIn(s.Call(s.Key, "GET", "/", "").Is(200), `(?s)<section class="card" id="card-(\w+)">.*?(<svg.*?</svg>)(.*?)</section>`)
	pictures := map[string]bool{}
	for _, card := range cards {
		pictures[card[1]] = true
		if strings.Count(card[2], `class="button`) != 1 || !strings.Contains(card[2], `class="button primary" href="/new/`+card[0]+`"`) {
			t.Errorf("%s has more or less than one button, to start a game: %s", card[0], card[2])
		}
	}
	if len(pictures) != len(engine.Games()) {
		t.Errorf("%d games have %d different pictures", len(engine.Games()), len(pictures))
	}
}

func TestTheNewGameFormSaysHowItsWaysToPlayAndItsOpponentsDiffer(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for _, info := range engine.Games() {
		page := s.Call(s.Key, "GET", "/new/"+info.ID, "").Is(200)
		sentences := map[string]bool{}
		for _, choice := range matchesIn(page, `id="choice-(?:table|coach)-\w*">.*?<small>([^<]+\.)\s*</small>`) {
			sentences[choice[0]] = true
		}
		if choices := len(matchesIn(page, `name="(table|coach)"`)); choices < 3 || len(sentences) != choices {
			t.Errorf("%s has %d choices, with %d different sentences", info.ID, choices, len(sentences))
		}
	}
}

func TestOnlyThePlayerWhoMustMoveIsToldTo(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create("game: sixgods\nplace light lyssa").Seated()
	g.Call(g.Tokens["dark"], "GET", "/games/"+g.ID, "").Is(200, "Place a dark peg.").Lacks("Their task")
	g.Call(g.Tokens["light"], "GET", "/games/"+g.ID, "").Is(200, "Their task: Place a dark peg.")
}
