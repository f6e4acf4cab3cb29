package api_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestUndoingARollNeedsConsent(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook).Seated()
	g.Post("north", "moves", `{"move": "roll 1 1"}`).Is(200)
	g.Play("cast control")
	g.Post("north", "undo", "").Is(200)
	g.Post("north", "undo", "").Is(202)
	g.Post("south", "consent", `{"agree": true}`).Is(200, `"toMove":"dice"`)
	// Once its move is gone, the throw can be put right without touching the game.
	g.Call(g.Key, "PATCH", "/api/v1/rolls/1", `{"faces": [1, 2]}`).Is(200)
	g.HasMoves()
}

func TestTheAppsDiceShowEveryFaceAndTheLogExportsSafely(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	faces := map[int]bool{}
	for range 205 {
		for _, face := range testserver.Decode[bridge.Roll](s.Call(s.Key, "POST", "/api/v1/rolls", "").Is(201, `"app"`)).Faces {
			faces[face] = true
		}
	}
	g := s.Create(`{"game": "spellbook", "names": {"north": "=1+1"}}`).Seated()
	g.Post("north", "moves", `{"move": "roll 3 5"}`).Is(200)
	g.AmendRoll("north", 206, `{"faces": [3, 6]}`).Is(200)
	s.Call(s.Key, "PATCH", "/api/v1/rolls/1", `{"disowned": true}`).Is(200)
	rows, err := csv.NewReader(strings.NewReader(string(s.Call(s.Key, "GET", "/api/v1/rolls.csv", "").Is(200).Body))).ReadAll()
	expect.NoError(t, err)
	if len(faces) != 6 || len(s.Rolls()) != 206 || len(rows) != 207 || rows[1][8] != "yes" ||
		!slices.Equal(rows[206][2:], []string{"typed", "black", "3", "6", "3", "5", "no", "game " + g.ID}) {
		t.Errorf("%d faces, %d rows, the last %q", len(faces), len(rows), rows[len(rows)-1])
	}
	if i := slices.IndexFunc(slices.Concat(rows...), regexp.MustCompile(`^[^a-z0-9]`).MatchString); i >= 0 {
		t.Errorf("a spreadsheet could run %q", slices.Concat(rows...)[i])
	}
}

func TestADieThatTwoPeopleTypeCountsOnce(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook).Seated()
	g.Post("north", "moves", `{"move": "roll 1 1"}`).Is(200)
	g.Play("fight")
	typed := `{"faces": [6], "after": 1, "game": "` + g.ID + `"}`
	g.Call(g.Tokens["north"], "POST", "/api/v1/rolls", typed).Is(201)
	g.Call(g.Tokens["south"], "POST", "/api/v1/rolls", typed).Is(409, "has just been entered")
	g.HasRolls("typed [1 1]", "typed [6]")
}

func TestAmendingRespectsConsentTheAppAndFinishedGames(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "spellbook", "consent": true}`).Seated()
	g.Post("north", "moves", `{"move": "roll 1 3"}`).Is(200)
	g.AmendRoll("north", 1, `{"faces": [6, 6]}`).Is(202, `"faces":[1,3]`)
	g.Post("south", "consent", `{"agree": false}`).Is(200)
	g.HasMoves("roll 1 3")
	g.Play("end")
	g.Post("south", "moves", `{"move": "roll"}`).Is(200)
	g.Post("south", "moves", `{"move": "resign"}`).Is(200)
	record, thrown := g.Record(), g.Rolls()[1].Faces
	g.AmendRoll("south", 2, fmt.Sprintf(`{"faces": [%d, 1]}`, thrown[0]%6+1)).Is(409, "cannot have been misread")
	g.AmendRoll("north", 1, `{"faces": [1, 4]}`).Is(200)
	g.AmendRoll("north", 1, `{"disowned": true}`).Is(200)
	g.AmendRoll("north", 1, `{"faces": [1, 3]}`).Is(200)
	if g.HasRolls("typed [1 3]", fmt.Sprint("app ", thrown)); g.Record() != record {
		t.Errorf("the finished game changed:\n%s", g.Record())
	}
}
