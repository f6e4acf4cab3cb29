package commands_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestASeatWithSecretsIsTakenOverOnlyWithConsentOrTheHostsCode(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.GemGuardian).Seated().PlayAs("north", "hide bow")
	const secret = `"guardian":"north bow"`
	claims := func() (token, tag string) {
		token = testserver.Decode[map[string]string](g.Call(g.Key, "POST", g.Path+"/seats/north", `{"takeOver": true}`).Is(202))["token"]
		if answer := g.Call(token, "GET", g.Path, "").Is(200, `"yours":true`); strings.Contains(string(answer.Body), secret) {
			t.Fatal("asking was enough")
		}
		return token, g.ViewOf(token).Claim.Tag
	}
	answer := func(tag string, agree bool) string {
		return testserver.JSON(map[string]any{"tag": tag, "agree": agree})
	}
	g.Call(g.Tokens["north"], "DELETE", g.Path+"/seats/north", "").Is(409, "secrets")

	_, stale := claims()
	spare, tag := claims()
	g.Post("north", "claim", answer(stale, true)).Is(409)
	g.Post("south", "claim", answer(tag, true)).Is(403)
	g.Call(spare, "POST", g.Path+"/claim", answer(tag, true)).Is(403)
	g.Post("north", "claim", answer(tag, true)).Is(200)
	g.Call(spare, "GET", g.Path, "").Is(200, secret)
	g.Post("north", "undo", "").Is(403)

	_, tag = claims()
	g.Call(g.Key, "POST", g.Path+"/seats/north", `{"takeOver": true, "code": "`+tag+`"}`).Is(403, "pegwarden takeover")
	printed, err := exec.Command(program.Path(t), "takeover", "--data", g.Dir).Output()
	if expect.NoError(t, err); !strings.Contains(string(printed), tag) {
		t.Fatalf("the command printed %q", printed)
	}
	words := strings.Fields(string(printed))
	byCode := testserver.JSON(map[string]any{"takeOver": true, "code": strings.ToUpper(words[len(words)-1])})
	g.Call(g.Key, "POST", g.Path+"/seats/south", byCode).Is(403)
	g.Call(g.Sit("north", byCode), "GET", g.Path, "").Is(200, secret)
	g.Call(g.Key, "POST", g.Path+"/seats/north", byCode).Is(403)
}
