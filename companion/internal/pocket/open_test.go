package pocket

import (
	"archive/zip"
	"bytes"
	"errors"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/thisphone"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/collection"
	"github.com/pegwarden/pegwarden/internal/indexeddb"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// fakePhone runs the whole app outside a browser. Its games are in SQLite there, with a folder for each collection,
// so it is test/pocket that shows them travelling in a file.
type fakePhone struct {
	*testing.T
	app   *app
	db    *fakeDatabase
	space thisphone.Space
	// cannotOpen is the error for opening the database, and cannotPlay that for opening a collection that is not the first.
	cannotOpen, cannotPlay error
}

func newFakePhone(t *testing.T) *fakePhone {
	p, dir := &fakePhone{T: t, db: new(fakeDatabase), space: thisphone.Space{Promised: true}}, t.TempDir()
	var err error
	p.app, err = openApp(phone{
		openDatabase: func() (database, error) { return p.db, p.cannotOpen },
		openBridge: func() (*bridge.Bridge, error) {
			if isFirst, _ := collection.NewKeeper(p.db).IsInUse("1"); isFirst {
				return bridge.Open(bridge.Config{Dir: filepath.Join(dir, "first")})
			} else if p.cannotPlay != nil {
				return nil, p.cannotPlay
			}
			return bridge.Open(bridge.Config{Dir: filepath.Join(dir, "other")})
		},
		space: func() thisphone.Space { return p.space },
	}, Config{Address: &url.URL{Scheme: "https", Host: "example.com", Path: "/app/"}})
	expect.NoError(t, err)
	t.Cleanup(p.app.closeDatabase)
	return p
}

type shown struct {
	*testing.T
	*httptest.ResponseRecorder
	// path is where the phone has been led.
	path string
}

func (p *fakePhone) send(method, path, contentType string, body io.Reader) shown {
	request, answer := httptest.NewRequest(method, "/app"+path, body), httptest.NewRecorder()
	request.Header.Set("Accept", "text/html")
	request.Header.Set("Content-Type", contentType)
	if p.app.ServeHTTP(answer, request); answer.Code == http.StatusSeeOther {
		return p.get(strings.TrimPrefix(answer.Header().Get("Location"), "/app"))
	}
	return shown{p.T, answer, path}
}

func (p *fakePhone) get(path string) shown { return p.send(http.MethodGet, path, "", nil) }

func (p *fakePhone) post(path, form string) shown {
	return p.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form))
}

func (p *fakePhone) upload(name string, file io.Reader) shown {
	var head bytes.Buffer
	form := multipart.NewWriter(&head)
	_, _ = form.CreateFormFile("file", name)
	return p.send(http.MethodPost, "/phone/open", form.FormDataContentType(), io.MultiReader(&head, file, strings.NewReader("\r\n--"+form.Boundary()+"--\r\n")))
}

func (p *fakePhone) uploadSample() shown {
	file, err := os.ReadFile(toolbox.Path("internal/collection/testdata/format-1.zip"))
	expect.NoError(p, err)
	return p.upload("saved.zip", bytes.NewReader(file))
}

func (s shown) has(texts ...string) shown { s.Helper(); return s.check(true, texts) }

func (s shown) lacks(texts ...string) shown { s.Helper(); return s.check(false, texts) }

func (s shown) check(wanted bool, texts []string) shown {
	s.Helper()
	page := html.UnescapeString(s.Body.String())
	for _, text := range texts {
		if strings.Contains(page, text) != wanted {
			_, body, _ := strings.Cut(page, "<main")
			s.Fatalf("%s (%d) has %q: %v\n%.2000s", s.path, s.Code, text, !wanted, body+page)
		}
	}
	return s
}

const darkTheme = `data-theme="dark"`

func TestAFileIsUsedOnlyOnceThePlayerAgreesAndThereIsAWayBack(t *testing.T) {
	p := newFakePhone(t)
	game := p.post("/try", "game=sixgods").path
	question := p.uploadSample().has("6 games", "The game that you have now will be put aside").lacks(darkTheme).path
	p.get("/games").has(game)
	p.get("/phone").has(`href="/app` + question)

	for range 2 {
		p.post(question+"/use", "").has("now using the games that you chose", "1 game", darkTheme).lacks("6 games")
	}
	p.get("/games").lacks(game)
	p.post(question+"/delete", "").has("no longer put aside")
	p.post("/phone/aside/unknown/use", "").has("no longer put aside")

	p.post("/phone/aside/1/use", "").lacks(darkTheme)
	p.get("/games").has(game)
	p.get(question + "/delete").has("gone from this phone for good")
	p.post(question+"/delete", "").lacks("Games that are put aside")
	p.get(question).has("no longer put aside")
}

func TestGamesThatCannotBeTakenIntoUseChangeNothing(t *testing.T) {
	p := newFakePhone(t)
	game, question := p.post("/try", "game=sixgods").path, p.uploadSample().path
	p.cannotPlay = errors.New("they are garbled")
	p.post(question+"/use", "").has("Nothing was changed, because they are garbled.")
	p.cannotPlay, p.db.full = nil, indexeddb.ErrFull
	p.post(question+"/use", "").has("Nothing was changed, because this phone's storage is full.")
	p.uploadSample().has("Nothing was changed, because this phone's storage is full.")
	p.get("/games").has(game)
}

type zeros struct{}

func (zeros) Read(into []byte) (int, error) {
	clear(into)
	return len(into), nil
}

func TestAWrongUploadSaysWhy(t *testing.T) {
	p := newFakePhone(t)
	p.upload("", strings.NewReader("")).has("Choose the file first.")
	p.upload("a.game", strings.NewReader("game: sixgods\n")).has("That is a game file", "Nothing on this phone has been changed.")
	if !testing.Short() {
		p.upload("film.mp4", io.LimitReader(zeros{}, collection.MaxFileSize+1<<20)).has("it may be 128 MiB at most")
	}
}

func TestTheSavedFileHasTheGameFilesThatShowNoSecret(t *testing.T) {
	p := newFakePhone(t)
	open := strings.TrimPrefix(p.post("/try", "game=sixgods").path, "/games/")
	p.post("/try", "game=goodvsbad")
	p.post("/preferences", "theme=dark")
	saved := p.get("/phone/save")
	archive, err := zip.NewReader(bytes.NewReader(saved.Body.Bytes()), int64(saved.Body.Len()))
	expect.NoError(t, err)
	var games []*zip.File
	for _, member := range archive.File {
		if strings.HasPrefix(member.Name, "games/") {
			games = append(games, member)
		}
	}
	if len(games) != 1 || !strings.HasSuffix(games[0].Name, "-sixgods-"+open+".game") || !strings.HasPrefix(saved.Header().Get("Content-Disposition"), "attachment") {
		t.Fatalf("it has the games %v, and the headers %v", games, saved.Header())
	}
	reader, err := games[0].Open()
	expect.NoError(t, err)
	text, _ := io.ReadAll(reader)
	_, err = engine.ReadRecord(text)
	expect.NoError(t, err)

	other := newFakePhone(t)
	other.post(other.upload("saved.zip", saved.Body).has("2 games").path+"/use", "").has(darkTheme)
}

func TestHomeSaysWhenTheGamesAreInDanger(t *testing.T) {
	const warning, noPromise = "storage-warning", "has not promised to keep your games"
	p := newFakePhone(t)
	p.space = thisphone.Space{Used: 42e6, Quota: 2.5e9}
	p.get("/").lacks(warning)
	p.post("/try", "game=sixgods")
	p.get("/").has(warning, noPromise)
	p.get("/phone").has(noPromise, "home screen", "take up 42 MB", "of the 2.5 GB", "Stop reminding me")
	p.post("/phone/reminder", "").has(noPromise).lacks("Stop reminding me")
	p.get("/").lacks(warning)

	p.space = thisphone.Space{Promised: true, Used: 42e6, Quota: 50e6}
	p.get("/").has("storage is nearly full")
	p.get("/phone").has("storage is nearly full", "will keep your games").lacks(noPromise)
	p.space, p.db.full = thisphone.Space{Promised: true}, indexeddb.ErrFull
	p.get("/").has("storage is full")
	p.get("/phone").has("Nothing has been lost", "Make room").lacks("take up")
	p.db.full = nil
	p.get("/").lacks(warning)
}

func TestOnlyLoadingAPageOpensALostDatabaseAgain(t *testing.T) {
	p := newFakePhone(t)
	p.post("/preferences", "theme=dark").has(darkTheme)
	p.db.lost, p.db = indexeddb.ErrWiped, new(fakeDatabase)
	p.uploadSample().has("Nothing was changed, because the browser has deleted everything")

	p.cannotOpen = indexeddb.ErrLaterVersion
	p.get("/").has("Pegwarden cannot open your games, because a later version")
	p.cannotOpen = nil
	p.get("/").has("The browser has deleted everything").lacks(darkTheme)
}

func TestALivePagesStreamEndsWithItsGames(t *testing.T) {
	p := newFakePhone(t)
	server := httptest.NewServer(p.app)
	defer server.Close()
	request, _ := http.NewRequestWithContext(expect.Context(t), http.MethodGet, server.URL+"/app/", nil)
	request.Header.Set("Accept", "text/event-stream")
	stream, err := http.DefaultClient.Do(request)
	expect.NoError(t, err)
	defer stream.Body.Close()
	p.post(p.uploadSample().path+"/use", "")
	if events, err := io.ReadAll(stream.Body); err != nil || !bytes.Contains(events, []byte("event: page")) {
		t.Errorf("the stream had %.80q, and ended with %v", events, err)
	}
}
