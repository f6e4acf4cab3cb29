package test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
)

func (g *game) sends(seat string, moves ...string) *game {
	g.Helper()
	for _, move := range moves {
		g.post(seat, "moves", asJSON(map[string]string{"move": move})).is(200)
	}
	return g
}

func (g *game) viewOf(token string) bridge.View {
	g.Helper()
	return decode[bridge.View](g.call(token, "GET", g.path, "").is(200))
}

// unseenSword has North's Sword invisible on d17 in its second turn, with a roll of 2.
func unseenSword(t *testing.T) *game {
	t.Helper()
	return serve(t).create(plainRealm).seated().sends("north", "hide bow", "roll 2 2", "roll 1", "move sword d17", "cast invisibility on sword", "end").
		sends("south", "roll 1 1", "roll 1", "end").sends("north", "roll 1 1", "roll 2")
}

func TestTheEndOfAGameRevealsItsSecretsAndItsRecord(t *testing.T) {
	t.Parallel()
	g := unseenSword(t).sends("north", "move sword c16")
	g.call(g.tokens["north"], "GET", g.path+"/record", "").is(403, "once the game is over")
	g.call(g.key, "GET", "/api/v1/games", "").is(200, `"moves":11`)
	g.sends("south", "resign").call(g.key, "GET", g.path, "").is(200, `"guardian":"north bow"`, `"square":"c16"`)
	g.call(g.key, "GET", g.path+"/log", "").is(200, "moves unseen to c16", "hide bow")
	g.call(g.key, "GET", "/api/v1/games", "").is(200, `"moves":13`)
	g.post("south", "undo", "").is(202)
	if record := g.record(); !strings.Contains(record, "move sword c16") || !strings.Contains(record, `|   "sss#ddd#!#!",`) {
		t.Errorf("the record lacks the hidden move or the map:\n%s", record)
	}
}

func TestAnUndoTakesHiddenMovesWithItAndNeedsConsentWhereItCouldTell(t *testing.T) {
	t.Parallel()
	g := unseenSword(t).sends("north", "move axe c17", "move sword c16")
	g.post("north", "undo", "").is(200, `"square":"d17"`)
	g.sends("north", "move sword c16").post("south", "undo", "").is(202)
	g.restart()
	g.post("north", "consent", `{"agree": true}`).is(200, `"square":"d17"`, `"square":"c18"`, `"actions":3`)

	// To choose a square is to learn whether the unseen Sword is on it.
	g.sends("north", "end").sends("south", "roll 1 1", "roll 1", "move bow i2").post("south", "undo", "").is(202)
}

func TestChangingAThrowNeedsConsentInAGameWithSecrets(t *testing.T) {
	t.Parallel()
	g := unseenSword(t).sends("north", "move sword c16")
	g.amend("south", 6, `{"disowned": true}`).is(202, `"awaitsConsent":true`)
	g.post("north", "consent", `{"agree": false}`).is(200, `"roll":2`)
	g.amend("north", 6, `{"faces": [5]}`).is(202)
	g.post("north", "consent", `{"agree": true}`).is(403)
	g.restart()
	g.call(g.tokens["south"], "GET", g.path, "").is(200, "The throw of 2 is corrected to 5.")
	g.post("south", "consent", `{"agree": true}`).is(200, `"roll":5`)
	g.call(g.tokens["north"], "GET", g.path, "").is(200, `"square":"d17"`)
	g.logs("typed [2 2]", "typed [1]", "typed [1 1]", "typed [1]", "typed [1 1]", "typed [5] was [2]")
}

func TestASeatWithSecretsIsTakenOverOnlyWithConsentOrTheHostsCode(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainRealm).seated().sends("north", "hide bow")
	const secret = `"guardian":"north bow"`
	claims := func() (token, tag string) {
		token = decode[map[string]string](g.call(g.key, "POST", g.path+"/seats/north", `{"takeOver": true}`).is(202))["token"]
		if answer := g.call(token, "GET", g.path, "").is(200, `"yours":true`); strings.Contains(string(answer.body), secret) {
			t.Fatal("asking was enough")
		}
		return token, g.viewOf(token).Claim.Tag
	}
	answer := func(tag string, agree bool) string { return asJSON(map[string]any{"tag": tag, "agree": agree}) }
	g.call(g.tokens["north"], "DELETE", g.path+"/seats/north", "").is(409, "secrets")

	_, stale := claims()
	spare, tag := claims()
	g.post("north", "claim", answer(stale, true)).is(409)
	g.post("south", "claim", answer(tag, true)).is(403)
	g.call(spare, "POST", g.path+"/claim", answer(tag, true)).is(403)
	g.post("north", "claim", answer(tag, true)).is(200)
	g.call(spare, "GET", g.path, "").is(200, secret)
	g.post("north", "undo", "").is(403)

	_, tag = claims()
	g.call(g.key, "POST", g.path+"/seats/north", `{"takeOver": true, "code": "`+tag+`"}`).is(403, "pegwarden takeover")
	printed, err := exec.Command(binary(t), "takeover", "--data", g.dir).Output()
	if check(t, err); !strings.Contains(string(printed), tag) {
		t.Fatalf("the command printed %q", printed)
	}
	words := strings.Fields(string(printed))
	byCode := asJSON(map[string]any{"takeOver": true, "code": strings.ToUpper(words[len(words)-1])})
	g.call(g.key, "POST", g.path+"/seats/south", byCode).is(403)
	g.call(g.sit("north", byCode), "GET", g.path, "").is(200, secret)
	g.call(g.key, "POST", g.path+"/seats/north", byCode).is(403)
}
