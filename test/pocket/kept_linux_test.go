package pocket_test

import (
	"archive/zip"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

const firstSample = "internal/collection/testdata/format-1"

// keptRows returns the first sample's rows, as JSON that has each value in base64.
func keptRows(t *testing.T) []byte {
	archive, err := zip.OpenReader(toolbox.Path(firstSample + ".zip"))
	expect.NoError(t, err)
	defer archive.Close()
	rest, err := fs.ReadFile(archive, "rows.bin")
	expect.NoError(t, err)
	next := func() (part []byte) {
		length, width := binary.Uvarint(rest)
		part, rest = rest[width:][:length], rest[width:][length:]
		return part
	}
	rows := map[string][]byte{}
	for len(rest) > 0 {
		key := string(next())
		rows[key] = next()
	}
	text, err := json.Marshal(rows)
	expect.NoError(t, err)
	return text
}

// storeAsFirstFormat spells out the names under which phones have their games. Were the program to change one, it would find none of them.
const storeAsFirstFormat = `new Promise((stored, failed) => {
	const opening = indexedDB.open("pegwarden /games/", 1);
	opening.onupgradeneeded = () => {
		const rows = opening.result.createObjectStore("rows");
		rows.put(1, 0);
		for (const [key, value] of Object.entries(%s)) rows.put(Uint8Array.from(atob(value), (char) => char.charCodeAt(0)), "1/" + key);
	};
	opening.onsuccess = () => { opening.result.close(); stored(true); };
	opening.onerror = () => failed(opening.error);
})`

func TestTheAppPlaysOnFromADatabaseInTheFirstFormat(t *testing.T) {
	t.Parallel()
	var kept struct{ ByLink struct{ Reply string } }
	answers, err := os.ReadFile(toolbox.Path(firstSample + ".json"))
	expect.NoError(t, err)
	expect.NoError(t, json.Unmarshal(answers, &kept))

	d := pocketapp.NewDevice(t, pocketapp.NewHost(t, "/games", pocketapp.Build(t, "one")).Address)
	browser.Evaluate[bool](d.Open("/sheets/sixgods.html"), fmt.Sprintf(storeAsFirstFormat, keptRows(t)))
	d.Install().Sees("Waiting for your friend's link").Assert(`document.documentElement.dataset.theme === "dark"`, "the settings are lost")
	d.Open("/link").TypeInto("[name=link]", kept.ByLink.Reply).Tap("Open the link").Sees("Ada places a peg in Kormir.").Sees("Your move")
	d.PlayOnBoard("place dark dwayna").Sees("Send your turn").SavePicture("kept-to-send")
}
