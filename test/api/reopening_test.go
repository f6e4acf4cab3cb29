package api_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// comeBackTheSame demands that games are as they were after a restart, and after they are ended, exported and imported.
func comeBackTheSame(s *testserver.Server, games ...*testserver.Game) {
	s.Helper()
	var before []engine.View
	for _, g := range games {
		before = append(before, g.View().View)
	}
	s.Restart()
	for i, g := range games {
		if !reflect.DeepEqual(g.View().View, before[i]) {
			s.Errorf("game %d is another after a restart", i)
		}
		if g.View().ToMove != nil && len(g.Tokens) > 0 {
			g.PlayAs(g.View().Seats[0].Seat, "abandon")
		}
		if imported := s.Create(g.Record()); imported.Record() != g.Record() || !reflect.DeepEqual(imported.View().View, g.View().View) {
			s.Errorf("game %d is another once it is imported", i)
		}
	}
}

// awkward has what is written longer in a record, a form or JSON than it is, and what could be taken for part of a record.
var awkward = []string{"x", "é", "🎲", "\u2028", "\u200e", `"`, `\`, "#", "| ", "> ", "<", "`", "“", "game: sixgods", "[14:02] Ada: ", "(edited)"}

func awkwardText(letters int, random *rand.Rand) string {
	var text []rune
	for len(text) < letters {
		text = append(text, []rune(awkward[random.IntN(len(awkward))])...)
	}
	return string(text[:letters])
}

// filledTo adds comments or empty lines to a file until it has just so many bytes, with no last newline.
func filledTo(size int, file string, random *rand.Rand) string {
	text, onlyLines := []byte(strings.TrimSpace(file)), random.IntN(3) == 0
	for len(text) < size-400 {
		if text = append(text, '\n'); !onlyLines {
			text = append(text, "#"+awkwardText(random.IntN(80), random)+"."...)
		}
	}
	return string(text) + "\n#" + strings.Repeat("x", size-len(text)-2)
}

func playAnything(g *testserver.Game, random *rand.Rand) {
	g.Helper()
	switch view := g.View(); {
	case view.Dice != nil:
		g.PlayAs(view.Dice.Seat, "roll")
	case view.Game == "spellbook":
		g.Play(fmt.Sprintf("end %q", awkwardText(200, random)))
	default:
		legal := g.ViewOf(g.Tokens[*view.ToMove]).Legal
		g.Play(legal[random.IntN(len(legal))])
	}
}

func TestGamesWithTheLargestFilesAndNamesComeBackTheSame(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "starts many games with files of 32 KiB")
	s, random := testserver.StartInProcess(t), rand.New(rand.NewPCG(1, 16))
	var games []*testserver.Game
	for _, info := range engine.Games() {
		start, err := engine.Start(info.ID, nil)
		expect.NoError(t, err)
		for _, size := range []int{engine.MaxFileSize - 1, engine.MaxFileSize, engine.MaxFileSize + 1} {
			setup, hasFiles := bridge.Setup{Game: info.ID, Options: map[string]string{}, Names: map[string]string{}}, false
			form := url.Values{"sit": {"none"}}
			for _, option := range info.Options {
				if option.File {
					text := filledTo(size, start.Options()[option.Key], random) + []string{"", "", "\n", " \n\n"}[random.IntN(4)]
					setup.Options[option.Key], hasFiles = text, true
					form.Set(option.Key, strings.ReplaceAll(text, "\n", "\r\n"))
				}
			}
			for _, seat := range start.Seats() {
				setup.Names[seat] = awkwardText(80, random)
			}
			if hasFiles && size > engine.MaxFileSize {
				s.Call(s.Key, "POST", "/api/v1/games", testserver.JSON(setup)).Is(422, "limit of 32 KiB")
				s.PostForm(s.Key, "/new/"+info.ID, form.Encode()).Is(422, "limit of 32 KiB")
				continue
			}
			games = append(games, s.Create(testserver.JSON(setup)).Seated())
			if hasFiles {
				s.PostForm(s.Key, "/new/"+info.ID, form.Encode()).Is(303)
				games = append(games, s.LatestGame().Seated())
			}
		}
	}
	for _, g := range games {
		for range 3 {
			playAnything(g, random)
		}
	}
	comeBackTheSame(s, games...)
}

// longNote is written in 1,200 bytes, so that few moves make a long record.
var longNote = strings.Repeat("\u2028", 200)

// spellbookOf returns a record of just so many bytes, as Pegwarden writes it. A roll is awaited at its end.
func spellbookOf(size int) string {
	text, turns := []byte("game: spellbook\nrules: 1\nfirst: north\n\n"), 0
	turn := func(note string) string {
		return fmt.Sprintf("roll 1 2\n%s end %q\n", []string{"north", "south"}[turns%2], note)
	}
	for ; size-len(text) > 1500; turns++ {
		text = append(text, turn(longNote)...)
	}
	for ; size-len(text) > 200; turns++ {
		text = append(text, turn(strings.Repeat("x", 100))...)
	}
	return string(text) + turn(strings.Repeat("x", size-len(text)-len(turn(""))))
}

func TestAGameStopsGrowingWhileItCanStillBeEndedAndImported(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "imports several records of 4 MiB")
	s, random := testserver.StartInProcess(t), rand.New(rand.NewPCG(2, 16))
	growing := s.Create(spellbookOf(engine.MaxRecordSize - 12<<10)).Seated()
	var answer testserver.Reply
	for moves := 0; answer.Status != 409; moves++ {
		view, move := growing.View(), fmt.Sprintf("end %q", awkwardText(200, random))
		if view.Dice != nil {
			view.ToMove, move = &view.Dice.Seat, "roll"
		}
		if answer = growing.Post(*view.ToMove, "moves", testserver.JSON(map[string]string{"move": move})); moves == 200 || moves < 4 && answer.Status != 200 {
			t.Fatalf("move %d gave %d", moves, answer.Status)
		}
	}
	answer.Is(409, "4 MiB", "Resign or abandon")
	growing.Tokens["north"] = growing.Sit("north", testserver.JSON(bridge.Sitting{Name: "x" + strings.Repeat("\u2028", 78) + "x", TakeOver: true}))

	full := s.Create(spellbookOf(engine.MaxRecordSize))
	// The note is three bytes to a letter here, and six as Pegwarden writes it.
	typedShort := s.Create("game: spellbook\n" + strings.Repeat("roll 1 2\nend “"+longNote+"”\n", 3600))
	for _, g := range []*testserver.Game{full, typedShort} {
		g.Call(g.Key, "POST", g.Path+"/seats/north", `{"name": "A"}`).Is(409, "limit of 4 MiB")
		g.Tokens = map[string]string{"north": g.Sit("north", "")}
	}
	// The others are abandoned after the restart.
	full.PlayAs("north", "resign")
	comeBackTheSame(s, growing, full, typedShort)
}

func TestGamesThatAnEarlierReleaseLetPastTheLimitStillOpenAndPlay(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "replays a record of more than 4 MiB")
	s := testserver.StartInProcess(t)
	g := s.Create(samplegames.Spellbook).Seated().PlayAs("north", "roll 3 4")
	s.Kill()
	s.QueryDatabase("UPDATE games SET start = ?", spellbookOf(engine.MaxRecordSize))
	s.QueryDatabase("UPDATE games SET identity_sum = NULL; UPDATE tables SET history_sum = NULL")
	s.Start()
	if len(g.Play("end").Record()) <= engine.MaxRecordSize {
		t.Error("the game is not past the limit")
	}
	g.Call(g.Tokens["north"], "GET", "/games/"+g.ID, "").Is(200)
}

func TestAnEmptyOrHugeFileInTheFormIsRefusedByItsName(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for _, file := range samplegames.Files(t) {
		for text, cause := range map[string]string{"": "the file is empty", "\r\n": "the file is empty", strings.Repeat("# é\r\n", 8200): "limit of 32 KiB"} {
			s.PostForm(s.Key, "/new/"+file.Game, url.Values{file.Key: {text}}.Encode()).Is(422, cause, `"option":"`+file.Key+`"`)
		}
	}
	s.PostForm(s.Key, "/new/gemguardian", "map="+strings.Repeat("x", 512<<10)).Is(413, "32 KiB")
	s.Call(s.Key, "POST", "/api/v1/games", `{"game": "gemguardian", "options": {"map": "\nrows = 1"}}`).Is(422, `"option":"map","line":2`)
}

func TestTheImportFormTakesOneRecordAndSaysIfItHasNoneOrTwo(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	post := func(file, text string) testserver.Reply {
		const form = "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.game\"\r\n\r\n%s\r\n--b\r\nContent-Disposition: form-data; name=\"text\"\r\n\r\n%s\r\n--b--\r\n"
		return s.Call(s.Key, "POST", "/games", fmt.Sprintf(form, file, text), "Content-Type", "multipart/form-data; boundary=b")
	}
	post(samplegames.SixGodsNearlyWon, "\r\n").Is(303)
	post("", "\u200e"+samplegames.SixGodsNearlyWon).Is(303)
	post("", "").Is(400, `a.game\" is empty`)
	post(samplegames.SixGodsNearlyWon+"game: spellbook", "").Is(422, "holds 2 records")
}
