package bridge_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

func TestAViewWithNoTableKeepsTheOtherSeatsSecrets(t *testing.T) {
	t.Parallel()
	game, err := engine.ReadRecord([]byte("game: gemguardian\nhide bow"))
	expect.NoError(t, err)
	for seat, knows := range map[string]bool{"north": true, "south": false} {
		view, err := bridge.ViewOf(game, seat)
		expect.NoError(t, err)
		var told string
		for _, event := range view.Log(0, 10)[0].Move.Events {
			told += event.Text
		}
		if strings.Contains(told, "Bow") != knows {
			t.Errorf("%s is told %q", seat, told)
		}
		for _, listed := range view.Seats {
			if own := listed.Seat == seat; listed.Yours != own || (listed.Coach == "") != own {
				t.Errorf("%s sees the seat %+v", seat, listed)
			}
		}
	}
	if _, err := bridge.ViewOf(game, engine.Referee); !errors.Is(err, bridge.ErrNotFound) {
		t.Errorf("asking for the referee's view gave %v", err)
	}
}
