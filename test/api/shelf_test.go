package api_test

import (
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const (
	frogs        = "# Ours\n[[spell]]\ndice = [1, 2]\nname = \"Rain of <frogs>\"\ntext = \"Every piece <i>slips.\"\nsymbol = \"<&\"\nduration = 2\nuses = 3"
	newTablePath = "/shelf/new/spellbook/spells"
)

func postFile(s *testserver.Server, token, game, option, name, text string) testserver.Reply {
	s.Helper()
	return s.Call(token, "POST", "/api/v1/shelf", testserver.JSON(map[string]string{"game": game, "option": option, "name": name, "text": text}))
}

func saveFrogs(s *testserver.Server, token, name string) (file bridge.SavedFile, path string) {
	s.Helper()
	file = testserver.Decode[bridge.SavedFile](postFile(s, token, "spellbook", "spells", name, frogs).Is(201))
	return file, "/api/v1/shelf/" + file.ID
}

func revised(revision int, name string) string {
	return testserver.JSON(map[string]any{"revision": revision, "name": name, "text": frogs})
}

func TestAFileIsSavedSharedChangedAndDeleted(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	_, path := saveFrogs(s, s.Key, ` Zoë's  "../frogs" `)
	for name, cause := range map[string]string{`ZOË'S "../FROGS"`: "already has one called", "\u200b": "Give it a name", strings.Repeat("é", 81): "80 characters", "a\a": "cannot be shown"} {
		postFile(s, s.Key, "spellbook", "spells", name, frogs).Is(422, cause)
	}
	postFile(s, s.Key, "spellbook", "spells", "Bad", frogs+"0000").Is(422, `"option":"spells","line":8`)
	postFile(s, s.Key, "spellbook", "spells", "Empty", "").Is(422, "the file is empty")
	postFile(s, s.Key, "spellbook", "first", "Odd", "north").Is(422, "that takes a file")

	s.Restart()
	s.Call(s.Key, "GET", "/api/v1/shelf?game=spellbook", "").Is(200, `"revision":1`).Lacks(`"text"`, "maker")
	s.Call(s.Key, "GET", "/api/v1/shelf?option=map", "").Is(200, `"files":[]`)
	download := s.Call(s.Key, "GET", path+"/download", "").Is(200)
	if named := download.Header.Get("Content-Disposition"); string(download.Body) != frogs+"\n" || !strings.HasSuffix(named, "Zo%C3%AB%20s%20frogs.toml") {
		t.Errorf("the download is %s:\n%s", named, download.Body)
	}
	s.Call(s.Key, "PUT", path, revised(1, "Toads")).Is(200, `"revision":2`)
	s.Call(s.Key, "PUT", path, revised(1, "Newts")).Is(409, "Somebody has changed “Toads”")
	s.Call(s.Key, "DELETE", path+"?revision=1", "").Is(409)
	s.Call(s.Key, "DELETE", path, "").Is(204)
	s.Restart()
	s.Call(s.Key, "GET", path, "").Is(404)
}

func TestEveryKindOfFileGoesFromTheShelfIntoAGameThatKeepsIt(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for i, file := range append(samplegames.Files(t), samplegames.File{Game: "spellbook", Key: "spells", Text: frogs}) {
		name := fmt.Sprint("<b>Number ", i)
		saved := testserver.Decode[bridge.SavedFile](postFile(s, s.Key, file.Game, file.Key, name, "# From the shelf\n"+file.Text).Is(201))
		choice := "saved-" + file.Key + "=" + saved.ID
		for _, page := range []string{"/shelf", "/shelf/" + saved.ID, "/shelf/" + saved.ID + "/edit", "/new/" + file.Game + "?" + choice} {
			s.Call(s.Key, "GET", page, "").Is(200, html.EscapeString(name)).Lacks(name)
		}
		s.PostForm(s.Key, "/new/"+file.Game, choice).Is(303)
		s.Call(s.Key, "DELETE", "/api/v1/shelf/"+saved.ID, "").Is(204)
		s.PostForm(s.Key, "/new/"+file.Game, choice).Is(422, "has been deleted from the shelf")
		s.Call(s.Key, "GET", "/new/"+file.Game+"?"+choice, "").Is(200, "has been deleted from the shelf")
		g := s.LatestGame().Seated()
		if record := g.PlayAs(g.View().Seats[0].Seat, "abandon").Record(); !strings.Contains(record, file.Key+":\n| # From the shelf\n") {
			t.Errorf("the %s is not in the record:\n%.300s", file.Key, record)
		}
	}
}

func TestWithAHostOnlyItsMakerOrTheHostChangesAFile(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	seats := s.Create(samplegames.Spellbook).Seated().Tokens
	file, path := saveFrogs(s, seats["north"], "Frogs")
	s.Call(seats["south"], "PUT", path, revised(1, "Anybody's")).Is(200)
	host := s.Host()
	_, byKey := saveFrogs(s, s.Key, "Saved with the key")
	s.Call(s.Key, "DELETE", byKey, "").Is(403)
	s.Call(seats["south"], "PUT", path, revised(2, "Mine")).Is(403, "Only the host can")
	s.Call(seats["south"], "GET", "/shelf/"+file.ID, "").Is(200, "Make a copy").Lacks("Change it", "Delete it")
	s.PostForm(seats["south"], "/shelf/"+file.ID+"/delete", "revision=2").Is(403)
	s.PostForm(seats["south"], newTablePath, "shelf-mode=form&shelf-name=Mine&name-1-1=Typed&shelf-revision=2&shelf-id="+file.ID).Is(403, "as a new file", `value="Typed"`)
	s.Call(seats["north"], "PUT", path, revised(2, "North's")).Is(200)
	s.PostForm(host, "/shelf/"+file.ID+"/delete", "revision=3").Is(303)
}

func TestTwoPhonesThatChangeOneFileLoseNothingUnnoticed(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	file, path := saveFrogs(s, s.Key, "Frogs")
	send := func(name, spell, action string) testserver.Reply {
		return s.PostForm(s.Key, newTablePath, url.Values{
			"shelf-id": {file.ID}, "shelf-revision": {"1"}, "shelf-mode": {"form"}, "shelf-name": {name}, "name-3-3": {spell}, "shelf-do": {action},
		}.Encode())
	}
	send("Frogs", "First", "").Is(303)
	send("Frogs", "Second", "").Is(409, "Somebody has changed", `value="Second"`, `value="2">Replace theirs`)
	send("Frogs", "Second", "copy").Is(422, "another name", `value="Second"`)
	s.FollowRedirect(s.Key, send("More frogs", "Second", "copy")).Is(200, "Second")
	s.Call(s.Key, "GET", path, "").Is(200, "First")
	send("Frogs", "Third", "2").Is(303)
	send("Frogs", "Fourth", "2").Is(409, `value="3">Replace theirs`)
	s.Call(s.Key, "DELETE", path, "").Is(204)
	send("Frogs", "Fifth", "").Is(409, "as a new file", `value="Fifth"`, `name="shelf-id" value=""`)
}

func TestASpellTablesFormAndTextSayTheSame(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	s.PostForm(s.Key, newTablePath, "shelf-do=switch&shelf-text="+url.QueryEscape(frogs)).Is(200, `name="name-1-2" value="Rain of &lt;frogs&gt;"`, `name="uses-1-2" value="3"`)
	s.PostForm(s.Key, newTablePath, "shelf-text="+url.QueryEscape("\n"+frogs+"00")).Is(422, "Line 9: ", ">\n\n"+html.EscapeString(frogs)+"00</textarea>")
	form := url.Values{
		"shelf-mode": {"form"}, "shelf-do": {"switch"}, "shelf-text": {frogs},
		"name-1-2": {"Rain of <frogs>"}, "text-1-2": {"Every piece <i>slips."}, "symbol-1-2": {"<&"}, "duration-1-2": {"2"}, "uses-1-2": {"3"},
	}
	s.PostForm(s.Key, newTablePath, form.Encode()).Is(200, html.EscapeString(frogs)+"</textarea>")
	form.Set("text-6-6", "\"\r\n[[spell]] \\")
	s.PostForm(s.Key, newTablePath, form.Encode()).Is(200, html.EscapeString("dice = [6, 6]\ntext = "+`"\" [[spell]] \\"`)).Lacks("# Ours")
	form.Set("uses-6-6", "two")
	s.PostForm(s.Key, newTablePath, form.Encode()).Is(422, "The spell for 6 and 6 has &#34;two&#34; as its number of uses", `value="two"`)
}

func TestEveryPageOfAGameFollowsItsSpellTable(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	const name = "Rain of &lt;frogs&gt;"
	g := s.Create(testserver.JSON(map[string]any{"game": "spellbook", "options": map[string]string{"spells": frogs}, "names": map[string]string{"north": "Ada", "south": "Ben"}}))
	g.Seated().PlayAs("north", "roll 1 2", "cast rain")
	// The author's sheet is drawn first, since parts of pages are reused.
	s.Call(s.Key, "GET", "/sheet/spellbook", "").Is(200, "Freezing")
	for path, want := range map[string]string{
		"/dice/1?game=" + g.ID:                 name,
		"/games/" + g.ID:                       name + " is in effect, with 2 rounds left",
		"/games/" + g.ID + "/screen":           name + ": 2 uses left",
		"/games/" + g.ID + "/overlay":          "</small> " + name,
		"/games/" + g.ID + "/story":            "Every piece &lt;i&gt;slips. It lasts for 2 rounds.",
		"/sheet/spellbook?of=" + g.ID:          "Each roll of it gives 3 uses.",
		"/sheet/spellbook/download?of=" + g.ID: "Spells that last",
	} {
		s.Call(g.Tokens["north"], "GET", path, "").Is(200, want).Lacks("Freezing", "<frogs>", "<i>slips", "<&")
	}
	g.PlayAs("south", "resign")
	s.Eventually("the spell to be counted for its caster", func() bool {
		return strings.Contains(string(s.Call(s.Key, "GET", "/api/v1/players/one?name=Ada", "").Body), "Rain of")
	})
}

func TestTheDicePageNamesEachThrowFromASavedTable(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	file, path := saveFrogs(s, s.Key, "Frogs")
	for _, faces := range []string{"[4, 4]", "[2, 1]"} {
		s.Call(s.Key, "POST", "/api/v1/rolls", `{"faces": `+faces+`}`).Is(201)
	}
	s.Call(s.Key, "GET", "/dice", "").Is(200, "Freezing").Lacks("Rain of")
	chosen := s.Call(s.Key, "GET", "/dice?spells="+file.ID, "").Is(200, "Rain of &lt;frogs&gt;", "It lasts for 2 rounds", "does not count rounds or uses", ">Fireball<")
	chosen.Lacks("Freezing", "<frogs>")
	cookie, _, _ := strings.Cut(chosen.Header.Get("Set-Cookie"), ";")
	s.Call(s.Key, "GET", "/dice", "", "Cookie", cookie).Is(200, "Rain of")
	s.Call(s.Key, "DELETE", path, "").Is(204)
	s.Call(s.Key, "GET", "/dice", "", "Cookie", cookie).Is(200, "has been deleted", "Freezing")
}
