package api_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func giveCode(s *testserver.Server, token, code string) testserver.Reply {
	s.Helper()
	return s.Call(token, "POST", "/api/v1/host", testserver.JSON(map[string]string{"code": code}))
}

// asksFor has a new phone ask for a seat, and returns its token and the body that answers it.
func asksFor(g *testserver.Game, seat string, agree bool) (token, answer string) {
	g.Helper()
	token = testserver.Decode[map[string]string](g.Call(g.Key, "POST", g.Path+"/seats/"+seat, `{"takeOver": true}`).Is(202))["token"]
	return token, testserver.JSON(map[string]any{"tag": g.ViewOf(token).Claim.Tag, "agree": agree})
}

func TestAHostIsProvedByTheCodeRecoversFromALostPhoneAndStepsDown(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	giveCode(s, s.Key, "no-code-yet").Is(409, "pegwarden host")
	lost := testserver.Decode[map[string]string](giveCode(s, s.Key, " "+strings.ToUpper(strings.ReplaceAll(s.HostCode(), "-", " "))).Is(201))["token"]
	s.Call(s.Key, "GET", "/api/v1/host", "").Is(200, `"hosted":true`, `"yours":false`)
	s.Restart()
	s.Call(lost, "GET", "/host/code", "").Is(200, s.HostCode())
	s.Call(s.Key, "GET", "/host", "").Is(200, "This table has a host").Lacks(s.HostCode())
	s.Call(s.Key, "GET", "/flash", "", "Accept", "text/html").Is(403, "Only the host can change", `href="/host"`)

	old, spare := s.HostCode(), s.Host()
	lostScreen := s.Stream("/host/code", "Authorization", "Bearer "+lost)
	renewed := testserver.Decode[map[string]string](s.Call(spare, "POST", "/api/v1/host/code", "").Is(200))["code"]
	expect.Receive(t, lostScreen, "the lost phone's page to end", func(e testserver.Event) bool {
		if strings.Contains(e.Data, renewed) {
			t.Error("the lost phone was shown the new code")
		}
		return e.Name == "withdrawn"
	})
	s.Call(lost, "GET", "/api/v1/games", "").Is(401)
	giveCode(s, s.Key, old).Is(403, "not the host code")

	laptop := s.Host()
	s.Call(laptop, "DELETE", "/api/v1/host", "").Is(200, `"hosted":true`)
	s.Host()
	s.Call(spare, "DELETE", "/api/v1/host?everywhere=true", "").Is(200, `"hosted":false`)
	s.Restart()
	s.Call(s.Key, "GET", "/api/v1/host", "").Is(200, `"hosted":false`)
}

func TestWrongHostCodesAreThrottledAndTheRightOneMustWaitToo(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	code := s.HostCode()
	s.PostForm(s.Create(samplegames.SixGods).Sit("light", ""), "/host", "code="+s.Key).Is(403, "That is the table key")
	for range 4 {
		giveCode(s, s.Key, "wrong").Is(403)
	}
	if wait := giveCode(s, s.Key, code).Is(429, "was not checked").Header.Get("Retry-After"); wait == "" {
		t.Error("the answer does not say how long to wait")
	}
	s.Call(s.Key, "GET", "/api/v1/host", "").Is(200, `"hosted":false`)
}

func TestAtAHostsTableNoSeatIsTakenOverUnasked(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "sixgods", "virtual": true, "names": {"light": "Ada"}}`).Seated()
	host, hostPath := g.Host(), "/api/v1/host/games/"+g.ID
	g.Call(g.Key, "POST", g.Path+"/virtual/holes", `{"hole": 0, "peg": "."}`).Is(403, "players and the host")
	g.Post("dark", "virtual/holes", `{"hole": 0, "peg": "."}`).Is(200)

	prankster, refusal := asksFor(g, "light", false)
	g.Call(prankster, "POST", g.Path+"/moves", `{"move": "place grenth"}`).Is(403)
	g.Call(host, "GET", "/host", "").Is(200, "A phone asks for the seat of Ada")
	g.Call(host, "POST", hostPath+"/claim", refusal).Is(200)
	g.Call(host, "POST", hostPath+"/claim", refusal).Is(409, "no longer open")

	spare, consent := asksFor(g, "light", true)
	g.Post("light", "claim", consent).Is(200)
	g.Call(spare, "POST", g.Path+"/moves", `{"move": "place grenth"}`).Is(200)
	g.Call(host, "DELETE", hostPath+"/seats/light", "").Is(200)
	g.Call(host, "DELETE", hostPath+"/seats/light", "").Is(409, "No phone")
	g.Call(spare, "POST", g.Path+"/undo", "").Is(403)
	g.Call(g.Sit("light", ""), "GET", g.Path+"/log", "").Is(200, "The host leaves the seat with Ada", "The host frees the seat of Ada")

	g.Call(g.Tokens["dark"], "PATCH", g.Path+"/seats/dark", `{"name": "Ben"}`).Is(200)
	g.PlayAs("dark", "resign").Call(g.Tokens["dark"], "PATCH", g.Path+"/seats/dark", `{"name": "Cy"}`).Is(403, "its names stand")

	coached := g.Create(`{"game": "sixgods", "coach": {"dark": "gentle"}}`)
	own := coached.Sit("light", "")
	asksFor(coached, "dark", true)
	coached.PostForm(own, "/games/"+coached.ID+"/sit", "seat=dark&takeover=true").Is(303)
	if dark := coached.ViewOf(own).Seats[1]; !dark.Yours {
		t.Errorf("a player could not take over from the coach in their own game: %+v", dark)
	}
}

func TestAHostCannotSeeASeatsSecretsWithoutItsPlayersBeingTold(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.GemGuardian).Seated().PlayAs("north", "hide bow")
	const secret, gave, backedUp = `"guardian":"north bow"`, "The host gives the seat of North to another phone", "The host downloads a backup"
	host, hostPath, page := g.Host(), "/api/v1/host/games/"+g.ID, "/games/"+g.ID
	news := func(token string) string {
		_, notice, _ := strings.Cut(string(g.Call(token, "GET", page, "").Is(200).Body), `id="host-news"`)
		notice, _, _ = strings.Cut(notice, "</form>")
		return notice
	}
	g.Call(host, "GET", g.Path, "").Is(200).Lacks(secret)
	g.Call(host, "DELETE", hostPath+"/seats/north", "").Is(409, "has secrets")

	// The host peeks from a second phone, tries to put the news away, and hands the seat back.
	second, grant := asksFor(g, "north", true)
	g.Call(host, "POST", hostPath+"/claim", grant).Is(200).Lacks(secret)
	g.Call(second, "GET", g.Path, "").Is(200, secret)
	g.PostForm(second, page+"/host-news", "shown=9").Is(303)
	invite := testserver.Decode[map[string]string](g.Call(second, "POST", g.Path+"/seats/north/invite", "").Is(200))["invite"]
	g.PostForm(g.Tokens["north"], page+"/sit", "seat=north&invite="+invite).Is(303)
	g.Restart()
	for _, seat := range []string{"north", "south"} {
		if !strings.Contains(news(g.Tokens[seat]), gave) {
			t.Errorf("%s is not told: %q", seat, news(g.Tokens[seat]))
		}
	}

	backup := g.Call(host, "POST", "/api/v1/host/backup", "").Is(200, "SQLite format 3").Body
	g.PostForm(g.Tokens["south"], page+"/host-news", "shown=1").Is(303)
	if told := news(g.Tokens["south"]); strings.Contains(told, gave) || !strings.Contains(told, backedUp) {
		t.Errorf("having read only the first notice, South is told %q", told)
	}
	g.Call(g.Key, "GET", g.Path+"/log", "").Is(200, gave, backedUp)

	g.PostForm(g.Tokens["south"], page+"/host-news", "shown=1").Is(303)
	g.Call(host, "DELETE", g.Path, "")
	g.Call(host, "GET", g.Path, "").Is(404)
	g.Call(host, "POST", "/api/v1/host/backup", "").Is(200)
	g.Call(host, "POST", g.Path+"/restore", "")
	if !strings.Contains(news(g.Tokens["south"]), backedUp) {
		t.Error("South is not told of a backup that was made while the game was deleted")
	}

	file, restored := filepath.Join(t.TempDir(), "backup.db"), testserver.StartInProcess(t)
	expect.NoError(t, os.WriteFile(file, backup, 0o600))
	restored.Kill()
	_, err := bridge.Restore(restored.Dir, file)
	expect.NoError(t, err)
	restored.Start()
	restored.Call(second, "GET", g.Path, "").Is(200, secret)
	restored.Call(host, "GET", "/api/v1/games", "").Is(401)
}

func TestGivingASeatAwayTwiceDoesNotKeepItsPlayerFromBeingTold(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.GemGuardian).Seated().PlayAs("north", "hide bow")
	host := g.Host()
	for range 2 {
		_, grant := asksFor(g, "north", true)
		g.Call(host, "POST", "/api/v1/host/games/"+g.ID+"/claim", grant).Is(200)
	}
	g.Call(g.Tokens["north"], "GET", "/games/"+g.ID, "").Is(200, `id="host-news"`)
}

func TestUnderAHostACameraGoesOnButOnlyTheHostAddsOrMovesOne(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "spellbook", "hardware": true}`).Seated()
	camera, frame := g.Tokens["north"], string(dicerenders.Named("two-black.jpg").JPEG)
	g.Call(camera, "POST", "/camera/frames", frame).Is(204)
	serial := g.AwaitCamera("the camera to join", func(d bridge.Device) bool { return d.Game == g.ID }).Serial
	host := g.Host()
	g.Restart()
	g.Call(camera, "POST", "/camera/frames", frame).Is(204)
	g.Call(camera, "POST", "/camera/frames?subject=board", frame).Is(403, "Only the host can add a camera")
	g.Call(g.Tokens["south"], "POST", "/camera/frames", frame).Is(403, "Only the host can add a camera")

	rival := g.Create(`{"game": "spellbook", "hardware": true}`)
	g.Call(g.Key, "GET", "/games/"+rival.ID+"/devices", "").Is(303)
	g.PostForm(camera, "/camera/start", "").Is(303)
	g.PostForm(camera, "/hardware/attach", "serial="+serial+"&game="+rival.ID).Is(403, "Only the host")
	g.PostForm(g.Tokens["south"], "/hardware/attach", "serial="+serial+"&game=").Is(403, "Only the host")
	g.Call(g.Key, "GET", "/api/v1/hardware", "").Is(200, `"game":"`+g.ID+`"`)
	g.PostForm(host, "/hardware/attach", "serial="+serial+"&game="+rival.ID).Is(303)
	g.PostForm(camera, "/hardware/attach", "serial="+serial+"&game=").Is(303)
}
