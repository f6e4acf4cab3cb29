package tablescreen

import (
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
)

func TestTheScreenShowsTheGameThatTheTableIsPlaying(t *testing.T) {
	now := time.Unix(1e9, 0)
	ago := func(minutes float64) time.Time { return now.Add(-time.Duration(minutes * float64(time.Minute))) }
	for name, c := range map[string]struct {
		newer, older bridge.Summary
		showsNewer   bool
	}{
		"a new game":                    {bridge.Summary{Updated: ago(1)}, bridge.Summary{Moves: 9, Updated: now}, true},
		"a new game that nobody plays":  {bridge.Summary{Updated: ago(3)}, bridge.Summary{Moves: 9, Updated: now}, false},
		"two games side by side":        {bridge.Summary{Moves: 2, Updated: ago(5)}, bridge.Summary{Moves: 9, Updated: now}, true},
		"an older game taken up again":  {bridge.Summary{Moves: 2, Updated: ago(60)}, bridge.Summary{Moves: 9, Updated: now}, false},
		"the end of that older game":    {bridge.Summary{Moves: 2, Updated: ago(60)}, bridge.Summary{Over: true, Updated: now}, false},
		"a fresh result":                {bridge.Summary{Over: true, Updated: ago(0.2)}, bridge.Summary{Moves: 9, Updated: now}, true},
		"a result while a game goes on": {bridge.Summary{Over: true, Updated: ago(1)}, bridge.Summary{Moves: 9, Updated: now}, false},
		"the evening's last result":     {bridge.Summary{Over: true, Updated: ago(60)}, bridge.Summary{Moves: 9, Updated: ago(90)}, true},
		"a trial during a long think":   {bridge.Summary{Trial: true, Moves: 5, Updated: now}, bridge.Summary{Moves: 9, Updated: ago(20)}, false},
		"an import during a game":       {bridge.Summary{Imported: true, Updated: now}, bridge.Summary{Moves: 9, Updated: ago(1)}, false},
		"an import on another day":      {bridge.Summary{Imported: true, Updated: now}, bridge.Summary{Moves: 9, Updated: ago(2000)}, true},
		"nothing but trials":            {bridge.Summary{Trial: true, Updated: now}, bridge.Summary{Trial: true, Updated: now}, true},
		"a clock that has gone back":    {bridge.Summary{Updated: now}, bridge.Summary{Moves: 9, Updated: ago(-600)}, true},
	} {
		c.newer.ID = "newer"
		if shown := gameToShow([]bridge.Summary{c.newer, c.older}, now); (shown.ID == "newer") != c.showsNewer {
			t.Errorf("%s: it shows %+v", name, shown)
		}
	}
}
