package api_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var oddFiles = flag.Int("odd-files", 20, "how many seeded variants of each content file to take through to their pages")

// fileSite is a bridge with its pages.
type fileSite struct {
	bridge *bridge.Bridge
	pages  http.Handler
}

func openFileSite(t testing.TB) fileSite {
	t.Helper()
	b, err := bridge.Open(bridge.Config{Dir: t.TempDir()})
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, b.Close()) })
	return fileSite{b, companion.New(b, companion.Config{})}
}

// check demands that a file is refused with a cause, or else plays, reads back from its record, and is drawn. It reports which.
func (s fileSite) check(t *testing.T, file samplegames.File, text string, seed uint64) (taken bool) {
	t.Helper()
	game, err := file.Start(text)
	if err != nil {
		if fault, ok := errors.AsType[*engine.OptionError](err); !ok || fault.Cause == "" || len(fault.Cause) > 1000 || fault.Line > len(text) {
			t.Fatalf("the %s is refused badly: %v\n%s", file.Key, err, text)
		}
		return false
	}
	random := rand.New(rand.NewPCG(seed, 32))
	for range random.IntN(200) {
		if !game.Over() {
			game = playAtRandom(t, game, random)
		}
	}
	table, err := s.bridge.Import([]byte(game.Record()))
	expect.NoError(t, err)
	again, err := engine.ReadRecord([]byte(game.Record()))
	if err != nil || !again.SameState(game) || again.Record() != game.Record() {
		t.Fatalf("this does not read back: %v\n%s", err, game.Record())
	}
	seat := game.Seats()[0]
	if waiting := table.View("").ToMove; waiting != nil && slices.Contains(game.Seats(), *waiting) {
		seat = *waiting
	}
	token, err := table.Sit(seat, bridge.Sitting{})
	expect.NoError(t, err)
	for _, path := range []string{"/games/" + table.ID(), "/games/" + table.ID() + "/screen", "/sheet/" + file.Game + "?of=" + table.ID()} {
		request, page := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+token)
		s.pages.ServeHTTP(page, request)
		if flaw := unsoundNumber.FindString(page.Body.String()); page.Code != http.StatusOK || page.Body.Len() > 4<<20 || flaw != "" {
			t.Fatalf("%s gave %d, with %d bytes and %q, for\n%s", path, page.Code, page.Body.Len(), flaw, game.Record())
		}
	}
	return true
}

// unsoundNumber matches a coordinate that is no number, or is far beyond any picture.
var unsoundNumber = regexp.MustCompile(` (?:d|transform|viewBox|width|height)="[^"]*(?:NaN|Inf|(?:^|[^.\d])\d{8})`)

func playAtRandom(t *testing.T, game *engine.Game, random *rand.Rand) *engine.Game {
	t.Helper()
	view, move := game.View(engine.Referee), ""
	switch {
	case view.Dice != nil:
		roll := engine.Notation{Kind: engine.MoveRoll}
		for range view.Dice.Count {
			roll.Faces = append(roll.Faces, 1+random.IntN(6))
		}
		move = roll.String()
	case len(view.Legal) == 0:
		t.Fatalf("the game is stuck:\n%s", game.Record())
	default:
		move = view.Legal[random.IntN(len(view.Legal))]
	}
	next, err := game.Play(engine.Referee, move)
	if err != nil {
		t.Fatalf("%q was listed and then refused: %v\n%s", move, err, game.Record())
	}
	return next
}

var (
	oddPart    = regexp.MustCompile(`"[^"\n]*"|\b\d+\b|\[[^\[\]\n]*\]|(?m:^.+\n)`)
	oddValue   = regexp.MustCompile(`"[^"\n]*"|\b\d+\b`)
	oddNumbers = strings.Fields("0 1 2 3 5 6 7 30 35 50 64 100 200 1000 -1000 -0.0 1e-320 5e-324 1e-9 999.9999999999999 nan inf 9223372036854775807")
	oddTexts   = []string{
		"", " ", "1", "the", "The the", "from", "to", "on", "none", "roll 1", "light", "sun", "resign", "a on b", "İ", "é\u0301", "玩家", "שלום",
		"%s %d", "<b>&", "game: x", "# x", "| x", "x 14:02", "(edited)", `\"`, `\u200e`, strings.Repeat("W", 30), strings.Repeat("a ", 29) + "a",
	}
)

// oddVariant changes a few of a file's values, in ways that are often still allowed.
func oddVariant(text string, random *rand.Rand) string {
	for range 1 + random.IntN(2)*random.IntN(4) {
		parts := []*regexp.Regexp{oddValue, oddValue, oddPart}[random.IntN(3)].FindAllStringIndex(text, -1)
		at, other := parts[random.IntN(len(parts))], parts[random.IntN(len(parts))]
		old, odd := text[at[0]:at[1]], text[other[0]:other[1]]
		switch {
		case old[0] == '"' && len(old) > 2 && strings.Contains(text, "rows =") && random.IntN(8) > 0:
			// One square of a map takes another terrain.
			const terrains = ".s~dfmc#=NSOWC!"
			square := 1 + random.IntN(len(old)-2)
			odd = old[:square] + string(terrains[random.IntN(len(terrains))]) + old[square+1:]
		case old[0] == '"' && random.IntN(4) > 0:
			// A name is changed wherever it is used.
			text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(old)).ReplaceAllLiteralString(text, `"`+oddTexts[random.IntN(len(oddTexts))]+`"`)
			continue
		case old[0] >= '0' && old[0] <= '9':
			odd = []string{oddNumbers[random.IntN(len(oddNumbers))], strconv.Itoa(random.IntN(36))}[random.IntN(2)]
		case strings.HasSuffix(old, "\n"):
			odd = strings.Repeat(old, 2*random.IntN(2))
		}
		text = text[:at[0]] + odd + text[at[1]:]
	}
	return text
}

func TestOddFilesOfEveryKindAreRefusedOrDrawn(t *testing.T) {
	toolbox.SkipIfShort(t, "draws over a hundred pages")
	s := openFileSite(t)
	for _, file := range samplegames.Files(t) {
		taken := 0
		for seed := range uint64(*oddFiles) {
			if s.check(t, file, oddVariant(file.Text, rand.New(rand.NewPCG(seed, 16))), seed) {
				taken++
			}
		}
		t.Logf("%d variants of the %s were taken", taken, file.Key)
		if !s.check(t, file, file.Text, 0) {
			t.Errorf("the %s itself is refused", file.Key)
		}
	}
}

func TestAStageIsDrawnWhereverItsRegionsAre(t *testing.T) {
	s, files := openFileSite(t), samplegames.Files(t)
	ford := files[len(files)-1]
	for _, places := range [][]string{
		{"[0, 0]", "[1e-320, 0]"},
		{"[0, 0]", "[5e-324, 0]", "[0, 5e-324]", "[1e-323, 0]", "[0, 1e-323]"},
		{"[1000, 0]", "[1000, 1e-300]", "[1000, 2e-300]", "[1000, 3e-300]", "[1000, 4e-300]"},
		{"[0, 0], outline = [[-1000, -1000], [1000, -1000], [0, 1000]]", "[1e-9, 0]", "[2e-9, 0]", "[3e-9, 0]", "[4e-9, 0]"},
		{"[1, 1], outline = [[1, 1], [1, 1], [1, 1]]"},
	} {
		text := regexp.MustCompile(`\[\d+, \d+\]`).ReplaceAllStringFunc(ford.Text, func(at string) string {
			if len(places) > 0 {
				at, places = places[0], places[1:]
			}
			return at
		})
		if !s.check(t, ford, text, 1) {
			t.Errorf("a game that was stored with this stage would not open:\n%s", text)
		}
	}
}

func FuzzContentFile(f *testing.F) {
	s, files := openFileSite(f), samplegames.Files(f)
	for i, file := range files {
		f.Add(uint8(i), file.Text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string, seed uint64) {
		s.check(t, files[int(kind)%len(files)], text, seed)
	})
}
