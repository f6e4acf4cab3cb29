package commands_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/boardrenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/gridrenders"
)

func goBoard(share float64) gridrenders.Scene {
	return gridrenders.Scene{Rows: 7, Spots: gridrenders.Position(1, 7, share), Width: 280, Tilt: 35, Seed: 1}
}

func TestSeeBoardLearnsALayoutAndGoesOnAfterARefusedPicture(t *testing.T) {
	t.Parallel()
	empty, early, later := goBoard(0), goBoard(0.2), goBoard(0.5)
	later.Right, later.Turn = 0.05, 6
	photo := later.JPEG()
	files := map[string][]byte{
		"layout.json": append([]byte("\ufeff"), empty.Layout(3)...), "empty.jpg": empty.JPEG(), "a=1,b.jpg": early.JPEG(), "a.jpg": photo, "stdin": photo, "cut.jpg": photo[:len(photo)/2],
	}
	stdout, stderr, status := see(t, t.TempDir(), files, "board", "--json", "--layout", "layout.json",
		"--known", "empty.jpg="+empty.Spots, "--known", "a=1,b.jpg="+strings.ToUpper(early.Spots), "a.jpg", "cut.jpg", "-")
	lines := slices.Collect(strings.Lines(stdout))
	if status != 1 || len(lines) != 3 || !strings.Contains(stderr, "cut.jpg: The picture is damaged") {
		t.Fatalf("status %d, and %s%s", status, stdout, stderr)
	}
	if lines[0] != `{"file":"a.jpg","spots":"`+later.Spots+"\"}\n" || lines[2] != `{"file":"-","spots":"`+later.Spots+"\"}\n" ||
		!strings.HasPrefix(lines[1], `{"file":"cut.jpg","spots":"","error":"The picture is damaged`) {
		t.Errorf("%s is read as %s", later.Spots, stdout)
	}
}

func TestSeeBoardReadsThePrintedBoardWithNoLayout(t *testing.T) {
	t.Parallel()
	scene, spots, _ := boardrenders.Game(1, 640, 480)
	// This scene hides some spots, which must be unsure or right.
	right := regexp.MustCompile("^" + strings.NewReplacer("l", "[l?]", "d", "[d?]", ".", "[.?]").Replace(spots) + "$")
	files := map[string][]byte{"page.jpg": scene.JPEG(), "other.jpg": goBoard(0).JPEG()}
	stdout, stderr, status := see(t, t.TempDir(), files, "board", "--json", "--known", "page.jpg="+spots, "page.jpg", "other.jpg")
	var page, other struct{ Spots, Advice string }
	lines := json.NewDecoder(strings.NewReader(stdout))
	expect.NoError(t, lines.Decode(&page))
	expect.NoError(t, lines.Decode(&other))
	if status != 0 || !right.MatchString(page.Spots) || strings.Count(page.Spots, "?") > 9 || other.Spots != strings.Repeat("?", 36) || other.Advice == "" {
		t.Errorf("%s gives status %d, and %s%s", spots, status, stdout, stderr)
	}
}

func TestSeeBoardLearnsFromASecondKnownPicture(t *testing.T) {
	t.Parallel()
	domains := func(spots string) gridrenders.Scene {
		return gridrenders.Scene{Rows: 6, Domains: true, Spots: spots + strings.Repeat(".", 36-len(spots)), Width: 280, Tilt: 25, Seed: 1}
	}
	// A lone peg on the dark blue domain could be of either kind, until that domain's pegs have been shown.
	empty, both, lone := domains(""), domains("..ld....dl"), domains("...l")
	dir, files := t.TempDir(), map[string][]byte{"layout.json": empty.Layout(1), "empty.jpg": empty.JPEG(), "both.jpg": both.JPEG(), "a.jpg": lone.JPEG()}
	for more, want := range map[string]string{"": domains("...?").Spots, "--known both.jpg=" + both.Spots: lone.Spots} {
		stdout, stderr, _ := see(t, dir, files, strings.Fields("board --layout layout.json --known empty.jpg="+empty.Spots+" "+more+" a.jpg")...)
		if !strings.HasPrefix(stdout, "a.jpg: "+want) {
			t.Errorf("with %q, want %s, and got %s%s", more, want, stdout, stderr)
		}
	}
}

func TestSeeBoardLearnsThatLightPlaysTheDarkerCountersOnThePrintedBoard(t *testing.T) {
	t.Parallel()
	scene, spots, _ := boardrenders.Game(1, 640, 480)
	swap, dir, files := strings.NewReplacer("l", "d", "d", "l"), t.TempDir(), map[string][]byte{"a.jpg": scene.JPEG()}
	for known, truth := range map[string]string{"": spots, "--known a.jpg=" + swap.Replace(spots): swap.Replace(spots)} {
		stdout, stderr, _ := see(t, dir, files, strings.Fields("board "+known+" a.jpg")...)
		right := regexp.MustCompile("^a.jpg: " + strings.NewReplacer("l", "[l?]", "d", "[d?]", ".", "[.?]").Replace(truth))
		if !right.MatchString(stdout) || strings.Contains(stdout, "(0 light") {
			t.Errorf("with %q, want %s, and got %s%s", known, truth, stdout, stderr)
		}
	}
}

func TestSeeBoardCountsTheSpotsForPeopleAndNeedsNoLesson(t *testing.T) {
	t.Parallel()
	scene := goBoard(0)
	scene.Spots = "........l.d" + scene.Spots[11:]
	stdout, stderr, status := see(t, t.TempDir(), map[string][]byte{"layout.json": scene.Layout(2), "a.jpg": scene.JPEG()}, "board", "--layout", "layout.json", "a.jpg")
	if status != 0 || stdout != "a.jpg: "+scene.Spots+" (1 light, 1 dark, 47 empty, 0 unsure)\n" {
		t.Errorf("status %d, and %s%s", status, stdout, stderr)
	}
}

func TestSeeBoardNamesWhatIsWrongWithALayoutOrALesson(t *testing.T) {
	t.Parallel()
	scene, dir := goBoard(0), t.TempDir()
	files := map[string][]byte{"layout.json": scene.Layout(0), "three.json": []byte(`{"corners": [[0,0],[9,0],[9,9]]}`), "a.jpg": scene.JPEG()}
	for args, want := range map[string]string{
		"--layout missing.json":                                  "--layout: open missing.json",
		"--layout three.json":                                    "three.json: The layout needs 4 corners, and has 3.",
		"--layout a.jpg":                                         "a.jpg: The layout is not valid JSON",
		"--layout layout.json --known a.jpg":                     "Give a picture, an equals sign and its spots",
		"--layout layout.json --known a.jpg=l.d":                 "--known a.jpg: The board has 49 spots, but the list of what is on them has 3.",
		"--layout layout.json --known a.jpg=l.w":                 "Spot 3 is given as 'w'.",
		"--layout layout.json --known three.json=" + scene.Spots: "--known three.json: The file is not a JPEG or PNG picture.",
		"--known a.jpg=" + scene.Spots:                           "The board has 36 spots",
	} {
		stdout, stderr, status := see(t, dir, files, append(strings.Fields("board "+args), "a.jpg")...)
		if status != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s gives status %d, and %s%s", args, status, stdout, stderr)
		}
	}
}
