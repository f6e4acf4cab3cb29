package pocket_test

import (
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pocket"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

const crawledBase = "/app"

// crawler uses the pocket app's pages with no browser and no network, and checks every page that it is given.
type crawler struct {
	*testing.T
	bridge  *bridge.Bridge
	handler http.Handler
	// routed has the methods and addresses that are known to have a route.
	routed map[string]bool
}

// withCrawler runs a test on a clock of its own, so that the coach's pauses take no time.
func withCrawler(t *testing.T, test func(*crawler)) {
	t.Helper()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		b, err := bridge.Open(bridge.Config{Dir: dir})
		expect.NoError(t, err)
		defer func() {
			expect.NoError(t, b.Close())
			time.Sleep(time.Minute) // for the goroutines of live pages, which end at their next tick
		}()
		home := &url.URL{Scheme: "https", Host: "example.com", Path: crawledBase + "/"}
		test(&crawler{t, b, pocket.NewHandler(b, pocket.Config{Address: home}), map[string]bool{}})
	})
}

func (c *crawler) token() string { return "the only phone of " + c.bridge.Key() }

func (c *crawler) send(method, address, contentType string, body io.Reader) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(method, address, body), httptest.NewRecorder()
	request.Header.Set("Accept", "text/html")
	request.Header.Set("Content-Type", contentType)
	c.handler.ServeHTTP(answer, request)
	return answer
}

func (c *crawler) tryPost(path, form string) *httptest.ResponseRecorder {
	return c.send(http.MethodPost, crawledBase+path, "application/x-www-form-urlencoded", strings.NewReader(form))
}

// post sends a form that must be accepted, and returns the path to which it leads.
func (c *crawler) post(path, form string) string {
	c.Helper()
	return c.leadsTo(c.tryPost(path, form), path+" "+form)
}

func (c *crawler) leadsTo(answer *httptest.ResponseRecorder, what string) string {
	c.Helper()
	if answer.Code != http.StatusSeeOther {
		c.Fatalf("%s is answered with %d: %s", what, answer.Code, wordsOf(answer.Body.String()))
	}
	return strings.TrimPrefix(answer.Header().Get("Location"), crawledBase)
}

var (
	markup    = regexp.MustCompile(`(?s)<style.*?</style>|<script.*?</script>|<[^>]*>`)
	labels    = regexp.MustCompile(` (?:aria-label|placeholder|alt|title)="([^"]*)"`)
	addresses = regexp.MustCompile(`<(\w+)[^>]*? (href|src|action|formaction)="([/?][^"]*)"[^>]*>`)
	// particulars are the parts in which the addresses of one kind of page differ.
	particulars = regexp.MustCompile(`=[^&]*|\d+|/(learn|puzzles)/[\w-]+$`)

	// needsABridge matches what a phone alone must not speak of.
	needsABridge = regexp.MustCompile(`(?i)\bphones\b|(another|other|spare|their|their own|each|every) phone|\bQR\b|\binvit|table key|\bhosts?\b|watch-only|` +
		`you are watching|only to watch|table screen|hall screen|tournament|(?-i:an event)|hardware|\bwired\b|cauldron|webcam|laptop|\bcomputer\b|data folder|` +
		`the command\b|pegwarden (restore|takeover)| --[a-z]|backup|wi-fi|certificate|teammate|seat is free|free seat|to agree|must agree`)
	// mayStay has the phrases in which those words are harmless.
	mayStay = strings.NewReplacer("computer player", "", "play the computer", "", "the cauldron, Pegwarden's optional dice shaker", "")
)

// wordsOf returns all that a page shows or says.
func wordsOf(page string) string {
	words := markup.ReplaceAllString(page, " ")
	for _, label := range labels.FindAllStringSubmatch(page, -1) {
		words += " " + label[1]
	}
	return strings.Join(strings.Fields(html.UnescapeString(words)), " ")
}

// read checks a page, and returns its words and the paths to which it links.
func (c *crawler) read(path string) (words string, links []string) {
	c.Helper()
	answer := c.send(http.MethodGet, crawledBase+path, "", nil)
	if next := answer.Header().Get("Location"); next != "" {
		return c.read(strings.TrimPrefix(next, crawledBase))
	} else if answer.Code != http.StatusOK {
		c.Errorf("%s is answered with %d: %s", path, answer.Code, wordsOf(answer.Body.String()))
	}
	if answer.Header().Get("Content-Disposition") != "" {
		c.Errorf("%s is a file to save, but its link has no download attribute", path)
	}
	page := answer.Body.String()
	words = wordsOf(page)
	checked := mayStay.Replace(words)
	for _, at := range needsABridge.FindAllStringIndex(checked, -1) {
		c.Errorf("%s says %q: …%s…", path, checked[at[0]:at[1]], checked[max(at[0]-60, 0):min(at[1]+40, len(checked))])
	}
	for _, match := range addresses.FindAllStringSubmatch(page, -1) {
		if target, isLink := c.checkAddress(path, match); isLink {
			links = append(links, target)
		}
	}
	return words, links
}

// checkAddress takes a match of addresses. It returns the path that is named, and whether that is another page.
func (c *crawler) checkAddress(from string, match []string) (path string, isPage bool) {
	c.Helper()
	whole, element := match[0], match[1]
	address, _, _ := strings.Cut(html.UnescapeString(match[3]), "#")
	if strings.HasPrefix(address, "?") {
		here, _, _ := strings.Cut(from, "?")
		address = crawledBase + here + address
	}
	path, isWithin := strings.CutPrefix(address, crawledBase)
	switch {
	case !isWithin:
		c.Errorf("%s has an address outside the app: %s", from, whole)
	case path == "/phone" || path == "/index.html" || element == "script" || element == "link":
		// Only a browser has that screen, and its worker or its host serves those files.
	case strings.Contains(whole, " download"):
		if c.once("download", path) && c.send(http.MethodGet, address, "", nil).Header().Get("Content-Disposition") == "" {
			c.Errorf("%s offers a file that cannot be saved: %s", from, whole)
		}
	default:
		method := map[bool]string{true: http.MethodPost, false: http.MethodGet}[strings.Contains(whole, `method="post"`) || match[2] == "formaction"]
		if c.once(method, path) && !c.hasRoute(method, path) {
			c.Errorf("%s leads to a route that is absent: %s", from, whole)
		}
		return path, element == "a"
	}
	return "", false
}

// once reports whether an address of this kind is new.
func (c *crawler) once(method, path string) bool {
	key := method + " " + particulars.ReplaceAllString(path, "")
	isNew := !c.routed[key]
	c.routed[key] = true
	return isNew
}

// hasRoute asks the router, so that no form has to be sent.
func (c *crawler) hasRoute(method, path string) bool {
	return strings.Contains(c.send(http.MethodOptions, crawledBase+path, "", nil).Header().Get("Allow"), method)
}

// crawl reads a page, and one of each kind of page that it leads to among those that are wanted. It returns the paths that it read.
func (c *crawler) crawl(start string, wanted func(path string) bool) []string {
	c.Helper()
	paths, kinds := []string{start}, map[string]bool{particulars.ReplaceAllString(start, ""): true}
	for i := 0; i < len(paths); i++ {
		_, links := c.read(paths[i])
		for _, link := range links {
			// A review thinks until its time is up, which on this clock is never.
			if kind := particulars.ReplaceAllString(link, ""); !kinds[kind] && wanted(link) && !strings.HasSuffix(link, "/review") {
				paths, kinds[kind] = append(paths, link), true
			}
		}
	}
	return paths
}
