package api_test

import (
	"html"
	"net/url"
	"regexp"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// fieldsOf returns the hidden fields of the form on a seat's page that starts with some text.
func fieldsOf(g *testserver.Game, seat, form string) string {
	g.Helper()
	page := g.Call(g.Tokens[seat], "GET", "/games/"+g.ID, "").Is(200, form).Body
	fields := url.Values{}
	inside := regexp.MustCompile(`(?s)` + regexp.QuoteMeta(form) + `.*?</form>`).Find(page)
	for _, field := range regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`).FindAllSubmatch(inside, -1) {
		fields.Add(string(field[1]), html.UnescapeString(string(field[2])))
	}
	return fields.Encode()
}

func TestAShakeThatWasMeantForARollThatSomebodyHasJustMadeThrowsNothing(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "spellbook", "virtual": true}`).Seated().PlayAs("north", "roll 1 1", "fight 1 v 1")
	seen := fieldsOf(g, "north", `id="virtual-cauldron"`)
	g.PlayAs("south", "roll 4")
	g.PostForm(g.Tokens["north"], "/dice", seen+"&colour=white").Is(409, "has just been entered")
	g.PostForm(g.Tokens["north"], "/dice", fieldsOf(g, "north", `id="virtual-cauldron"`)+"&colour=white").Is(303)
}

func TestATapOnTheVirtualBoardAfterATeammatesMakesNoMoveForTheOtherSide(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "sixgods", "virtual": true, "options": {"first": "light"}}`).Seated()
	hand, buttons, page := fieldsOf(g, "light", `id="hand"`), fieldsOf(g, "light", `class="board-buttons"`), "/games/"+g.ID
	g.PostForm(g.Tokens["light"], page+"/hole", hand+"&hole=0").Is(303)
	g.PostForm(g.Tokens["light"], page+"/hole", hand+"&hole=12").Is(409, "so that peg was not put in")
	g.PostForm(g.Tokens["light"], page+"/press", buttons+"&yes=true").Is(409, "moved on")
}

func TestAgreeingToOneRequestDoesNotAgreeToTheOneThatReplacedIt(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "spellbook", "consent": true}`).Seated().PlayAs("north", "roll 2 5")
	g.Post("north", "undo", "").Is(202)
	seen, address := fieldsOf(g, "south", `id="undo-request"`), "/games/"+g.ID+"/consent"
	g.AmendRoll("north", 1, `{"faces": [6, 6]}`).Is(202)
	g.PostForm(g.Tokens["south"], address, seen+"&agree=true").Is(409, "replaced")
	g.PostForm(g.Tokens["south"], address, fieldsOf(g, "south", `id="undo-request"`)+"&agree=true").Is(303)
}
