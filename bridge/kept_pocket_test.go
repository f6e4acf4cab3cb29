package bridge

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/collection"
	"github.com/pegwarden/pegwarden/internal/keyvalue"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

// keptPockets has a file that the pocket app saved in each format, beside what its store said. They are never changed.
const keptPockets = "../internal/collection/testdata"

var keepPocket = flag.String("keep-pocket", "", "add a sample of what the pocket app stores to "+keptPockets+", under this name")

var samplePress = store.DeviceEvent{Serial: "board ½", Boot: 3, Number: 70}

// storedAnswers is all that a store can be asked about a sample.
type storedAnswers struct {
	Games       []store.Game
	Entries     map[string][]store.Entry
	Rolls       []store.Roll
	GamesRolls  map[string][]store.Roll
	Pictures    map[int64][]byte
	Tallies     []store.Tally
	Sighting    *store.Sighting
	Shelf       []store.Document
	Attachments map[string]string
	Key         string
	KnowsToken  bool
	Handled     bool
	NextRoll    int64
}

// keptAnswers is what is kept beside a sample.
type keptAnswers struct {
	storedAnswers
	ByLink awaitedLink
}

// awaitedLink is a game by link that is waiting for the friend, with the link that was sent, and the one that answers it.
type awaitedLink struct{ Game, Sent, Reply string }

func answersOf(t *testing.T, s store.Store) storedAnswers {
	a := storedAnswers{Entries: map[string][]store.Entry{}, GamesRolls: map[string][]store.Roll{}, Pictures: map[int64][]byte{}, NextRoll: s.NumberRoll()}
	for _, line := range append(given(s.Games(math.MaxInt64, -1))(t), given(s.RemovedGames(math.MaxInt64, -1))(t)...) {
		game, entries, err := s.Load(line.ID)
		must(t, err)
		a.Games, a.Entries[game.ID], a.GamesRolls[game.ID] = append(a.Games, game), entries, given(s.RollsOfEntries(game.ID, 1, math.MaxInt))(t)
	}
	a.Rolls = given(s.RollsAfter(0, -1))(t)
	for _, roll := range a.Rolls {
		a.Pictures[roll.Number] = given(s.Picture(roll.Number))(t)
	}
	a.Tallies, a.Sighting, a.Shelf = given(s.Tallies())(t), given(s.Sighting("seen"))(t), given(s.Documents("saved file"))(t)
	a.Attachments, a.Key = given(s.Attachments())(t), given(s.Setting("key"))(t)
	a.KnowsToken, a.Handled = given(s.KnowsToken("a hash"))(t), given(s.Handled(samplePress))(t)
	return a
}

// given returns a function that returns the value of a call that has to succeed.
func given[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		must(t, err)
		return value
	}
}

func storeOn(t *testing.T, db keyvalue.DB) store.Store {
	return given(store.OpenKeyed(given(collection.InUse(db))(t)))(t)
}

// onlyPhone is the token that the pocket app's pages use.
func onlyPhone(b *Bridge) string { return "the only phone of " + b.Key() }

func TestEveryKeptPocketOpens(t *testing.T) {
	files := given(filepath.Glob(filepath.Join(keptPockets, "*.zip")))(t)
	if len(files) < collection.Format {
		t.Fatalf("there are %d samples of %d formats", len(files), collection.Format)
	}
	for _, file := range files {
		var want keptAnswers
		must(t, json.Unmarshal(given(os.ReadFile(strings.TrimSuffix(file, ".zip")+".json"))(t), &want))
		checkPocketFile(t, given(os.ReadFile(file))(t), want)
	}
}

func checkPocketFile(t *testing.T, file []byte, want keptAnswers) {
	db := new(keyvalue.Memory)
	keeper := collection.NewKeeper(db)
	must(t, keeper.Use(given(keeper.Add(t.Context(), file))(t).ID, 0, time.Now(), func() error { return nil }))
	if got, want := given(json.Marshal(answersOf(t, storeOn(t, db))))(t), given(json.Marshal(want.storedAnswers))(t); !bytes.Equal(got, want) {
		t.Errorf("its store says\n%s\nand not\n%s", got, want)
	}

	b, archive := inMemory(t, storeOn(t, db)), given(zip.NewReader(bytes.NewReader(file), int64(len(file))))(t)
	for _, line := range given(b.Games(0, -1))(t) {
		if line.Damaged || !line.HasSeat(onlyPhone(b)) {
			t.Errorf("the phone cannot play on in %+v", line)
		}
		given(b.Table(line.ID))(t)
		if got, want := storedGame(t, b, line.ID).Record(), given(fs.ReadFile(archive, "games/"+line.ID+".game"))(t); got != string(want) {
			t.Errorf("a game replays as\n%s\nand not as\n%s", got, want)
		}
	}
	checkGameByLink(t, b, want)
}

func checkGameByLink(t *testing.T, b *Bridge, want keptAnswers) {
	id, token := want.ByLink.Game, onlyPhone(b)
	table, line := given(b.Table(id))(t), given(b.Summary(id))(t)
	standing := linkplay.StandingOf(new(table.View(token)))
	if standing == nil || standing.Seat != "dark" || standing.Friend != "light" || !standing.Sent || standing.Fixed != 2 || linkplay.StageOf(&line) != linkplay.Waiting {
		t.Fatalf("the game by link stands at %+v, and its line at %q", standing, linkplay.StageOf(&line))
	}
	if !slices.ContainsFunc(want.Entries[id], func(entry store.Entry) bool { return entry.Source == "link" }) {
		t.Errorf("none of its moves came by link: %+v", want.Entries[id])
	}
	// The friend's move stays fixed, even if this phone's own was never sent.
	must(t, linkplay.GamesOf(b).MarkSent(id, token, AnyVersion, false))
	if fixed := linkplay.StandingOf(new(table.View(token))).Fixed; fixed != 1 {
		t.Errorf("%d of its moves had come by link", fixed)
	}
	for code, outcome := range map[string]linkplay.Outcome{want.ByLink.Sent: linkplay.Own, want.ByLink.Reply: linkplay.Taken} {
		if opened := given(linkplay.GamesOf(b).Open(t.Context(), token, code, nil))(t); opened.Outcome != outcome || opened.Game != id {
			t.Errorf("a link gave %+v, and not the outcome %d", opened, outcome)
		}
	}
}

func TestThisBuildsPocketOpens(t *testing.T) {
	db := new(keyvalue.Memory)
	b := inMemory(t, storeOn(t, db))
	fillPocket(t, b)
	byLink := awaitLink(t, b)
	// As package pocket's cookie jar has them. Its tests read these samples too.
	cookies := `[{"name":"pegwarden_theme","value":"dark","path":"/","expires":"2999-01-01T00:00:00Z"}]`
	must(t, given(collection.InUse(db))(t).Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: "cookies", Value: []byte(cookies)}}}))

	snapshot := given(collection.NewKeeper(db).Snapshot(time.Now()))(t)
	for _, line := range given(b.Games(0, -1))(t) {
		snapshot.Games++
		snapshot.GameFiles = append(snapshot.GameFiles, collection.GameFile{Name: line.ID + ".game", Text: storedGame(t, b, line.ID).Record()})
	}
	var file bytes.Buffer
	must(t, snapshot.WriteFile(t.Context(), &file))
	answers := keptAnswers{answersOf(t, storeOn(t, db)), byLink}
	checkPocketFile(t, file.Bytes(), answers)

	if *keepPocket != "" {
		path := filepath.Join(keptPockets, *keepPocket)
		if _, err := os.Stat(path + ".zip"); err == nil {
			t.Fatalf("%s is kept already", *keepPocket)
		}
		must(t, os.WriteFile(path+".zip", file.Bytes(), 0o644))
		must(t, os.WriteFile(path+".json", given(json.MarshalIndent(answers, "", "\t"))(t), 0o644))
	}
}

// fillPocket stores a game of each kind, and at least one row of each kind.
func fillPocket(t *testing.T, b *Bridge) {
	token := onlyPhone(b)
	for _, info := range engine.Games() {
		table := given(b.Start(Setup{Game: info.ID}))(t)
		for i, seat := range table.View("").Seats {
			given(table.Sit(seat.Seat, Sitting{Token: token, Name: fmt.Sprint("Zoë ", i)}))(t)
		}
		playOn(t, b, table, token)
	}
	removed := given(b.Import([]byte("game: sixgods\n")))(t)
	must(t, b.RemoveGame(removed.ID()))

	misread := given(b.Throw("black", []int{6, 1}))(t)
	given(b.Correct(token, misread.Number, []int{6, 2}))(t)
	given(b.Disown(token, given(b.Throw("white", []int{3}))(t).Number))(t)
	row := given(b.store.Line(removed.ID()))(t)
	must(t, b.store.Save(store.Change{
		Game: &row, Token: "a hash", Attach: samplePress.Serial, Event: &samplePress,
		Pictures:  []store.Picture{{Roll: misread.Number, JPEG: []byte{0xff, 0xd8, 0}}},
		Sighting:  &store.Sighting{ID: "seen", Game: row.ID, Facts: "{}", Picture: []byte{0xff, 0xd8, 1}},
		Documents: []store.Document{{Kind: "saved file", Key: "a/b", Value: "{}"}},
	}))
}

// awaitLink accepts a friend's invitation, and sends a turn back.
func awaitLink(t *testing.T, b *Bridge) awaitedLink {
	friend, links, token := invite(t, Setup{Game: "sixgods"}), linkplay.GamesOf(b), onlyPhone(b)
	id := given(links.Open(t.Context(), token, friend.plays("place lyssa").sends(), &linkplay.Keeping{Name: "Zoë"}))(t).Game
	view := given(given(b.Table(id))(t).Move(token, "place grenth", AnyVersion))(t)
	sent := given(linkplay.StandingOf(&view).Code())(t)
	must(t, links.MarkSent(id, token, view.Version, true))
	friend.opens(sent, linkplay.Taken)
	return awaitedLink{Game: id, Sent: sent, Reply: friend.plays("place kormir").sends()}
}

// playOn makes a game's first few moves and rolls.
func playOn(t *testing.T, b *Bridge, table *Table, token string) {
	for range 12 {
		game := storedGame(t, b, table.ID())
		if dice := table.View(token).Dice; dice != nil {
			given(table.Throw(token, "any", slices.Repeat([]int{4}, dice.Count), AnyVersion))(t)
			continue
		}
		for _, seat := range game.View(engine.Spectator).Waiting {
			_ = table.Uncover(token, seat) // a game with no secrets has nothing to uncover
			if legal := game.View(seat).Legal; len(legal) > 0 {
				given(table.Move(token, legal[0], AnyVersion))(t)
				break
			}
		}
	}
}
