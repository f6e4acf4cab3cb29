package storage_test

import (
	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/oddrules"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const keptSpells = `[[spell]]
dice = [1, 2]
name = "Rain of frogs"
text = "Every piece in the open loses its next move."
symbol = "🐸"
duration = 2
uses = 3

[[spell]]
dice = [5, 2]
name = "Djinn"

[[spell]]
dice = [6, 6]
name = "Fireball"
symbol = "Fireball"
`

const keptPowers = "[grenth]\ntwo = \"Furious Hammer\"\nfour = \"none\"\n"

// filesOnTheShelf returns the paths that tell of them.
func (k *fixtureWriter) filesOnTheShelf() []string {
	k.Helper()
	maker := k.start(samplegames.Spellbook).Tokens["north"]
	paths := []string{"/api/v1/shelf"}
	for i, file := range append(samplegames.Files(k)[:1], samplegames.File{Game: "spellbook", Key: "spells", Text: keptSpells}) {
		body := testserver.JSON(map[string]string{"game": file.Game, "option": file.Key, "name": "Zoë's <b>own", "text": file.Text})
		saved := testserver.Decode[bridge.SavedFile](k.Call([]string{k.Key, maker}[i%2], "POST", "/api/v1/shelf", body).Is(201))
		paths = append(paths, "/api/v1/shelf/"+saved.ID)
	}
	k.Call(maker, "PUT", paths[2], testserver.JSON(map[string]any{"revision": 1, "name": "Frogs", "text": keptSpells})).Is(200)
	return paths
}

func (k *fixtureWriter) gamesWithRulesOfTheirOwn() {
	k.Helper()
	g := k.start(testserver.JSON(map[string]any{"game": "spellbook", "options": map[string]string{"spells": keptSpells}}))
	g.PlayAs("north", "roll 1 2", "cast rain", "cast rain", "dispel rain", "end").PlayAs("south", "roll 6 6", "cast fireball 6 6")
	k.addNextRequest(g, "north", "moves", `{"move": "dispel rain of frogs"}`)

	k.wholeAndPart("spell-table", "spellbook", map[string]string{"spells": keptSpells})
	k.wholeAndPart("house-rules", "sixgods", map[string]string{"powers": keptPowers})
	odd := oddrules.Rules(1)
	k.wholeAndPart("odd-house-rules", "sixgods", map[string]string{"powers": odd.File()})
	k.wholeAndPart("great-hunt", "eyeoftheworld", map[string]string{"book": "2", "players": "4"})
	k.wholeAndPart("six-sides", "eyeoftheworld", map[string]string{"stage": samplegames.CouncilStage(k)})
}

// agreedPositions has one that was agreed, one that was refused, and one that waits for an answer.
func (k *fixtureWriter) agreedPositions() {
	k.Helper()
	g := k.start(testserver.JSON(map[string]any{"game": "sixgods", "options": map[string]string{"first": "light", "powers": keptPowers}})).Play("place grenth")
	g.Post("dark", "moves", `{"move": "arrange light lyssa 3, dark dwayna in kormir 1, light to move"}`).Is(202)
	g.Post("light", "consent", `{"agree": true}`).Is(200)
	g.Play("place kormir").Post("light", "moves", `{"move": "arrange light lyssa 5, light to move"}`).Is(202)
	g.Post("dark", "consent", `{"agree": false}`).Is(200)
	g.Post("dark", "moves", `{"move": "arrange dark grenth 1, dark to move"}`).Is(202)
	k.addNextRequest(g, "light", "consent", `{"agree": true}`)
}

func (k *fixtureWriter) aWinThatAlliesShare() {
	k.Helper()
	options := map[string]string{"stage": samplegames.CouncilStage(k), "players": "3"}
	k.start(testserver.JSON(map[string]any{"game": "eyeoftheworld", "options": options, "names": map[string]string{"ash": "Ada", "birch": "Ben", "elm": "Eve"}})).
		PlayAs("birch", "resign birch")
}
