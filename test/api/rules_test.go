package api_test

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var (
	explained = regexp.MustCompile(`data-explains="([^"]*)"`)
	// A word with a capital in the middle of a sentence is the name of something.
	nameInASentence = regexp.MustCompile(`[a-z,] (\p{Lu}\p{Ll}{2,})`)
)

// sentencesOfGames returns all that seeded games of a kind say in their prompts and their log.
func sentencesOfGames(t *testing.T, id string) string {
	t.Helper()
	var said strings.Builder
	for seed := range uint64(toolbox.Repeats(3, 1)) {
		start, err := engine.Start(id, nil)
		expect.NoError(t, err)
		game, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(seed, 17)))
		expect.NoError(t, err)
		for game = game.After(min(game.Moves(), 1000)); game.Moves() > 0; game = game.After(game.Moves() - 1) {
			said.WriteString(game.View(engine.Spectator).Prompt + "\n")
			for _, event := range game.LastMove(engine.Referee).Events {
				said.WriteString(event.Text + "\n")
			}
		}
	}
	return said.String()
}

func TestEveryNameThatAGameSaysIsOnItsSheet(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for _, info := range engine.Games() {
		sheet := strings.ToLower(html.UnescapeString(string(s.Call(s.Key, "GET", "/sheet/"+info.ID+"/entries", "").Is(200).Body)))
		names := map[string]bool{}
		for _, found := range nameInASentence.FindAllStringSubmatch(sentencesOfGames(t, info.ID), -1) {
			if name := found[1]; !names[name] && !strings.Contains(sheet, strings.TrimSuffix(strings.ToLower(name), "s")) {
				t.Errorf("%s says %q, which a search of its sheet cannot find", info.Title, name)
			}
			names[found[1]] = true
		}
		if len(names) < 5 {
			t.Errorf("%s said only %d names, so little was tested", info.Title, len(names))
		}
	}
}

func TestEachWordIsExplainedOnceAndTheScriptIsSentThemAll(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for _, info := range engine.Games() {
		wordsIn := func(path string) map[string]int {
			counts := map[string]int{}
			for _, found := range explained.FindAllStringSubmatch(string(s.Call(s.Key, "GET", path, "").Is(200).Body), -1) {
				for word := range strings.SplitSeq(found[1], "|") {
					counts[word]++
				}
			}
			return counts
		}
		sent, onThePage := wordsIn("/sheet/"+info.ID+"/entries"), wordsIn("/sheet/"+info.ID)
		for word := range onThePage {
			if sent[word] != 1 {
				t.Errorf("%s: the script is sent %d explanations of %q", info.Title, sent[word], word)
			}
		}
		if len(sent) < 20 {
			t.Errorf("%s explains only %d words", info.Title, len(sent))
		}
	}
}

func TestAPaperBoardIsForTheNumberOfPlayersThatIsChosen(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	get := func(path string) testserver.Reply { return s.Call(s.Key, "GET", "/sheet/goodvsbad"+path, "") }
	get("?players=5").Is(200, `href="/sheet/goodvsbad/download?players=5"`)
	if two, five := get("/download").Is(200).Body, get("/download?players=5").Is(200).Body; len(five) <= len(two) {
		t.Errorf("the kit for five has %d bytes, and that for two %d", len(five), len(two))
	}
	get("?players=7").Is(404, "is for 2 to 6 players")
}
