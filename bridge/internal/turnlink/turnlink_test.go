package turnlink

import (
	"cmp"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var measuredGames = flag.Uint64("link-games", 40, "how many games the length of a link is measured over")

const (
	address  = "https://pegwarden.github.io/pegwarden/#"
	identity = "k7mq2xw9fa"
)

func gameOf(t testing.TB, record string) *engine.Game {
	t.Helper()
	game, err := engine.ReadRecord([]byte(record))
	expect.NoError(t, err)
	return game
}

func codeOf(t testing.TB, game *engine.Game) string {
	t.Helper()
	code, err := Link{Identity: identity, Game: game, Sender: game.Seats()[1]}.Code()
	expect.NoError(t, err)
	return code
}

func open(t testing.TB, text string) (Link, error) {
	code, err := Find(text)
	if err != nil {
		return Link{}, err
	}
	return Read(t.Context(), code)
}

func TestEveryGameWithNoSecretsComesBackFromItsLink(t *testing.T) {
	chatSafe := regexp.MustCompile(`^[a-z0-9]+$`)
	for _, info := range slices.DeleteFunc(engine.Games(), func(info engine.Info) bool { return info.Secrets }) {
		for seed := range toolbox.Repeats[uint64](20, 2) {
			random, options := rand.New(rand.NewPCG(seed, 1)), map[string]string{}
			for _, option := range info.Options {
				if len(option.Choices) > 0 {
					options[option.Key] = option.Choices[random.IntN(len(option.Choices))]
				}
			}
			game, err := engine.Start(info.ID, options)
			expect.NoError(t, err)
			if len(game.Seats()) != 2 {
				t.Fatalf("play by link is for two seats, and %s has %v", info.Title, game.Seats())
			}
			game, err = engine.Selfplay(t.Context(), game, random)
			expect.NoError(t, err)
			for _, sent := range []*engine.Game{game, game.After(random.IntN(game.Moves()))} {
				code := codeOf(t, sent)
				link, err := open(t, address+code)
				if err != nil || link.Game.Record() != sent.Record() || link.Identity != identity || link.Sender != game.Seats()[1] || !chatSafe.MatchString(code) {
					t.Fatalf("%s gave %+v, %v for:\n%s", code, link, err, sent.Record())
				}
			}
		}
	}
}

// sixtyMoves plays a game of that length. A greedy one always leaves the most choices that it can, since those cost the most bits.
func sixtyMoves(t *testing.T, start *engine.Game, random *rand.Rand, greedy bool) *engine.Game {
	game := start
	for game.Moves() < 60 {
		var next []*engine.Game
		for _, move := range choices(game) {
			after, err := game.Play(engine.Referee, move)
			if expect.NoError(t, err); !after.Over() {
				next = append(next, after)
			}
		}
		random.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
		switch {
		case len(next) == 0:
			game = start
		case greedy:
			game = slices.MaxFunc(next, func(a, b *engine.Game) int { return cmp.Compare(len(choices(a)), len(choices(b))) })
		default:
			game = next[0]
		}
	}
	return game
}

func TestSixtyMovesOfSixGodsFitAChatLine(t *testing.T) {
	const names = "light-name: Christopher Robinson\ndark-name: Alexandra Müller-Lee\n"
	var lengths []int
	for seed := range toolbox.Repeats(*measuredGames, 4) {
		options := []string{"", "pieces: 2\n", "opposing: off\nfirst: dark\n"}[seed%3]
		game := sixtyMoves(t, gameOf(t, "game: sixgods\nrules: 2\n"+options+names), rand.New(rand.NewPCG(seed, 2)), seed%2 == 1)
		lengths = append(lengths, len(address+codeOf(t, game)))
	}
	slices.Sort(lengths)
	t.Logf("over %d games, a link has %d to %d characters, and the median is %d", len(lengths), lengths[0], slices.Max(lengths), lengths[len(lengths)/2])
	if slices.Max(lengths) > 200 {
		t.Error("a link is longer than 200 characters")
	}
}

// keptLinks returns the game files in testdata/kept, by the code that is in each one's first line. Never change those files.
func keptLinks(t testing.TB) map[string]string {
	files, err := filepath.Glob("testdata/kept/*.game")
	if expect.NoError(t, err); len(files) < 5 {
		t.Fatalf("the kept links are only %v", files)
	}
	kept := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		expect.NoError(t, err)
		comment, record, _ := strings.Cut(string(text), "\n")
		kept[strings.TrimPrefix(comment, "# ")] = record
	}
	return kept
}

func TestTheLinksThatEarlierReleasesMadeStillOpen(t *testing.T) {
	for code, record := range keptLinks(t) {
		want := gameOf(t, record)
		if link, err := open(t, address+code); err != nil || link.Game.Record() != want.Record() || link.Identity != identity || link.Sender != want.Seats()[1] {
			t.Errorf("%s gave %+v, %v, and not:\n%s", code, link, err, record)
		}
		// A friend's app may be the older one. Only how a file is packed is left to the Go library.
		if again := codeOf(t, want); again != code && !strings.Contains(record, "\n|") {
			t.Errorf("%s is now written as %s", code, again)
		}
	}
}

const shortGame = "game: sixgods\nrules: 2\nlight-name: Ada\nplace lyssa\nplace grenth\nplace kormir"

func TestALinkIsFoundInWhateverAChatMakesOfIt(t *testing.T) {
	code, older := codeOf(t, gameOf(t, shortGame)), codeOf(t, gameOf(t, shortGame).After(1))
	for _, text := range []string{
		code,
		"#" + code,
		"http://192.168.1.9:8000/other/copy/index.html?from=chat#" + code,
		"[03/11/2026, 14:02] Ada: your go! " + address + code + " good luck #g7 #games",
		"(" + address + code + ").",
		address + code + "thanks",
		address + "\r\n" + code[:1] + " " + code[1:20] + "\n> > " + code[20:30] + "\u200b\u00ad\u00a0" + code[30:],
		strings.ToUpper(address + code),
		"https://example.org/away?to=https%3A%2F%2Fexample.org%2F%23" + code[:9] + "%0A" + code[9:] + "&h=1",
		"Ada: " + address + older + "\nAda: " + address + code,
		"```\n" + address + code + "\n```",
	} {
		if found, err := Find(text); found != code {
			t.Errorf("%q gave %q, %v", text, found, err)
		}
	}
	for text, want := range map[string]error{
		"": errNoLink, address: errNoLink, "see you at #g8": errNoLink, "\xff#\x00": errNoLink, address + "g2" + code[2:]: errNewer,
		address + code[:30] + " and then a good many words came after it": errCutShort, address + "g1222" + code[5:]: errDamaged,
	} {
		if _, err := Find(text); !errors.Is(err, want) {
			t.Errorf("%q gave %v, and not %v", text, err, want)
		}
	}
}

func TestALinkThatIsCutShortOrChangedAnywhereIsRefused(t *testing.T) {
	code := codeOf(t, gameOf(t, shortGame))
	for at := 2; at < len(code); at++ {
		if _, err := Find(address + code[:at]); !errors.Is(err, errCutShort) {
			t.Errorf("its first %d characters gave %v", at, err)
		}
		for _, other := range strings.ReplaceAll(alphabet+"01lo", code[at:at+1], "") {
			if _, err := Find(address + code[:at] + string(other) + code[at+1:]); err == nil || at >= headLength && !errors.Is(err, errDamaged) {
				t.Errorf("with %c at %d it gave %v", other, at, err)
			}
		}
	}
}

// forged returns a link with a right checksum, which begins as a game's does.
func forged(game string, version int, rest func(*writer)) string {
	w := &writer{}
	w.text(game)
	w.number(version)
	rest(w)
	return wrap(identity + w.String())
}

// withMoves writes no options, no names and a sender, and then says how many moves follow.
func withMoves(count int, moves ...string) func(*writer) {
	return func(w *writer) {
		for _, number := range []int{0, firstWord, firstWord, 0, count} {
			w.number(number)
		}
		for _, move := range moves {
			w.bits(6, 3) // one past the six places that a first peg can go
			w.text(move)
		}
	}
}

func TestAWholeLinkThatMakesNoSenseIsRefused(t *testing.T) {
	withOption := func(key, value string) func(*writer) {
		return func(w *writer) {
			w.number(1)
			w.text(key)
			w.text(value)
		}
	}
	if _, err := open(t, forged("sixgods", 2, withMoves(1, "place lyssa"))); err != nil {
		t.Fatal(err)
	}
	for want, codes := range map[string][]string{
		"newer Pegwarden": {forged("chess", 1, withMoves(0)), forged("sixgods", 99, withMoves(0)), forged("sixgods", 2, withOption("gravity", "on"))},
		"has secrets":     {forged("gemguardian", 1, withMoves(0))},
		"is damaged": {
			forged("sixgods", 2, withMoves(1, "clear lyssa")), forged("sixgods", 2, withMoves(MaxMoves+1)), forged("sixgods", 2, withMoves(50)),
			forged("sixgods", 2, withMoves(0, "place lyssa")), forged("sixgods", 2, withMoves(2, "abandon", "place lyssa")),
			forged("sixgods", 2, withOption("powers", strings.Repeat("\n", maxUnpacked+1))), wrap("short"),
		},
	} {
		for _, code := range codes {
			if _, err := open(t, code); !errors.Is(err, refusal.ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("%.80s gave %v, and not %q", code, err, want)
			}
		}
	}
}

func TestAGameAtTheLimitHasALinkAndOnePastItSaysWhyNot(t *testing.T) {
	game := gameOf(t, "game: spellbook\nroll 1 2\n"+strings.Repeat("travel\nroll 3\n", MaxMoves/2))
	if link, err := open(t, codeOf(t, game.After(MaxMoves))); err != nil || link.Game.Moves() != MaxMoves {
		t.Errorf("the longest game gave %v", err)
	}
	wordy := gameOf(t, "game: spellbook\nroll 1 2\n"+strings.Repeat(`travel "`+strings.Repeat("x", 80)+"\"\nroll 3\n", 250))
	for _, tooLong := range []*engine.Game{game, wordy} {
		if _, err := (Link{Identity: identity, Game: tooLong, Sender: "north"}).Code(); !errors.Is(err, errTooLong) {
			t.Errorf("a game of %d moves gave %v", tooLong.Moves(), err)
		}
	}
}

// FuzzLink tries each text as it is, and then with a checksum that lets it past Find.
func FuzzLink(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 3))
	for code := range keptLinks(f) {
		body := unwrap(code)
		f.Add(body)
		for range toolbox.Repeats(30, 3) {
			at := random.IntN(len(body))
			f.Add(body[:at] + string(alphabet[random.IntN(len(alphabet))]) + body[at+1:])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, tried := range []string{text, wrap(text)} {
			link, err := open(t, tried)
			if err != nil {
				if !errors.Is(err, refusal.ErrInvalid) {
					t.Fatalf("it gave %v", err)
				}
				continue
			}
			if again, err := open(t, codeOf(t, link.Game)); err != nil || again.Game.Record() != link.Game.Record() {
				t.Fatalf("it opened, but its own link gave %v", err)
			}
		}
	})
}
