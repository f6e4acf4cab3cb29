package pocket_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion"
	"github.com/pegwarden/pegwarden/companion/internal/pocket"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// correspondent is a phone, and the page of its game by link.
type correspondent struct {
	*crawler
	game string
}

func newCorrespondent(t *testing.T) *correspondent {
	b, err := bridge.Open(bridge.Config{Dir: t.TempDir()})
	expect.NoError(t, err)
	t.Cleanup(func() { _ = b.Close() })
	home := &url.URL{Scheme: "https", Host: "example.com", Path: crawledBase + "/"}
	return &correspondent{crawler: &crawler{T: t, bridge: b, handler: pocket.NewHandler(b, pocket.Config{Address: home}), routed: map[string]bool{}}}
}

func (c *correspondent) page(path string) string {
	return c.send(http.MethodGet, crawledBase+path, "", nil).Body.String()
}

// says demands that a page has some texts, and none of those that begin with a minus.
func (c *correspondent) says(page string, texts ...string) {
	c.Helper()
	for _, text := range texts {
		if text, unwanted := strings.CutPrefix(text, "-"); strings.Contains(wordsOf(page), text) == unwanted {
			c.Errorf("it is %t that the page says %q: %.900s", unwanted, text, wordsOf(page))
		}
	}
}

func (c *correspondent) plays(moves ...string) *correspondent {
	c.Helper()
	for _, move := range moves {
		c.post(c.game+"/move", "move="+url.QueryEscape(move))
	}
	return c
}

var turnLink = regexp.MustCompile(`id="turn-link" readonly value="(https://example.com/app/#[a-z0-9]+)"`)

// sends returns the link on the game's page, as the field of a form that opens it.
func (c *correspondent) sends() string {
	c.Helper()
	found := turnLink.FindStringSubmatch(c.page(c.game))
	if found == nil {
		c.Fatalf("the page offers no link: %.900s", wordsOf(c.page(c.game)))
	}
	c.post(c.game+"/link-sent", "")
	return "link=" + url.QueryEscape(found[1])
}

func (c *correspondent) isTold(link string, texts ...string) {
	c.Helper()
	c.says(c.tryPost("/link", link).Body.String(), texts...)
}

func TestALinkThatDoesNotFitSaysWhy(t *testing.T) {
	ada, bea := newCorrespondent(t), newCorrespondent(t)
	ada.game = ada.post("/new/sixgods", "coach=link&sit=light&first=dark&name-dark=Bea")
	ada.says(ada.page(ada.game), "Light v Bea", "Send the invitation", "-Ask the coach", "-Set the position", "-Play on by link", "-on this phone too")
	invitation := ada.sends()
	bea.isTold(invitation, "A friend invites you to play Six Gods' Wrath.", "Play as Dark", "-Coach")
	bea.says(bea.page("/"), "-Light v Bea")
	bea.game = bea.post("/link", invitation+"&keep=friend")
	bea.says(bea.page("/"), "Your games by link Light v Bea Your move")

	first := bea.plays("place lyssa").sends()
	ada.isTold(first[:len(first)-3], "has been cut short", "Open the link")
	ada.isTold(strings.Replace(first, "%23g1", "%23g2", 1), "newer Pegwarden")
	ada.post("/link", first)
	ada.plays("place grenth").isTold(first, "older than your game", "It ends after 1 move", "-separate game")

	bea.post(bea.game+"/link-sent", "unsent=true")
	bea.post(bea.game+"/undo", "")
	changed := bea.plays("place kormir").sends()
	ada.isTold(changed, "rewrites the game's past", "Its move 1 is not", "The link says: “Bea places a peg in Kormir.”", "Open the link as a separate game")
	bea.isTold(ada.sends(), "rewrites the game's past")
	if separate := ada.post("/link", changed+"&keep=friend"); separate == ada.game {
		t.Error("the separate game is the first one")
	}

	id := strings.TrimPrefix(bea.game, "/games/")
	expect.NoError(t, bea.bridge.RemoveGame(id))
	bea.isTold(invitation, "You have deleted that game", "Bring the game back")
	bea.isTold(invitation+"&restore="+id, "older than your game")
}

func TestAGameOnOnePhoneCanGoOnByLinkToItsEnd(t *testing.T) {
	ada, bea := newCorrespondent(t), newCorrespondent(t)
	ada.game = ada.post("/new/spellbook", "first=north&name-north=Ada&name-south=Bea")
	ada.plays("roll 1 2", "end", "roll 3 4", "south end").says(ada.page(ada.game+"/link"), "Play only Ada on this phone")
	ada.post(ada.game+"/link", "seat=north")
	ada.plays("roll 5 6", "north fight 1 v 1", "roll 2").says(ada.page(ada.game), "Send your turn", "-Let the app roll")
	bea.game = bea.post("/link", ada.sends()+"&keep=friend")
	bea.says(bea.page(bea.game), "Your roll", "Ada attacks with 1 piece against 1.", "Replay their turn", "Let the app roll")
	bea.plays("resign").says(bea.page("/"), "Send your friend the ending")
	ada.post("/link", bea.sends())
	ada.says(ada.page(ada.game), "Ada wins!", "Rematch", "-Send the ending")
	bea.says(bea.page("/"), "-Your games by link")
}

func TestThePageSaysWhatIsLeftToDoInATurnByLink(t *testing.T) {
	ada, bea := newCorrespondent(t), newCorrespondent(t)
	expectPage := func(c *correspondent, when string, isWanted, mayUndo bool) {
		t.Helper()
		page := c.page(c.game)
		if strings.Contains(page, `class="banner mine"`) != isWanted || strings.Contains(page, `aria-label="Undo the last move">`) != mayUndo {
			t.Errorf("%s, the banner should call the player: %t, and Undo should be on offer: %t", when, isWanted, mayUndo)
		}
	}
	ada.game = ada.post("/new/sixgods", "coach=link&sit=light&first=light")
	expectPage(ada.plays("place lyssa"), "before the turn is sent", true, true)
	link := ada.sends()
	expectPage(ada, "once it is sent", false, true)
	ada.says(ada.page(ada.game+"/delete"), "your friend will not be told")

	bea.isTold(link+"&keep=friend&name=a%09tab", "That name cannot be used", "Play as Dark")
	bea.game = bea.post("/link", link+"&keep=friend")
	expectPage(bea, "after the friend's move", true, false)
}

func TestAGameWithSecretsIsNotOfferedByLink(t *testing.T) {
	ada := newCorrespondent(t)
	ada.says(ada.page("/new/gemguardian"), "-by link")
	ada.says(ada.page(ada.post("/new/gemguardian", "")), "-by link")
}

func TestAComputerOffersNoLinks(t *testing.T) {
	computer := newCorrespondent(t)
	handler := companion.New(computer.bridge, companion.Config{})
	computer.handler = http.StripPrefix(crawledBase, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer "+computer.bridge.Key())
		handler.ServeHTTP(w, r)
	}))
	computer.says(computer.page("/"), "Choose a game", "-by link")
	computer.says(computer.page("/new/sixgods"), "Who will you play against?", "-by link")
	if opened, started := computer.tryPost("/link", "link=g1"), computer.tryPost("/new/sixgods", "coach=link&sit=light"); opened.Code != http.StatusNotFound || started.Code != http.StatusUnprocessableEntity {
		t.Errorf("opening a link gives %d, and starting a game by link %d", opened.Code, started.Code)
	}
}
