package trial

import (
	"context"
	"errors"
	"testing"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
	"github.com/pegwarden/pegwarden/internal/yield"
)

func TestTheCoachFinishesMostStandardGamesAgainstItself(t *testing.T) {
	games, unwon := toolbox.Repeats(10, 1), 0
	for seed := range uint64(games) {
		played, err := playOut(t.Context(), houserules.Unchanged(), seed)
		expect.NoError(t, err)
		if played.ending == unfinished {
			unwon++
		}
	}
	if unwon > games/10 {
		t.Errorf("nobody won %d of %d games, so a trial would have little to compare house rules with", unwon, games)
	}
}

func TestAGameThatIsStoppedHalfWayIsNotCountedAndIsPlayedAgainAlike(t *testing.T) {
	played, err := lru.New[houserules.Rules, results](1)
	expect.NoError(t, err)
	h, rules := handlers{playing: make(chan struct{}, 1), played: played}, houserules.Standard()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	pauses := 0
	ctx = yield.With(ctx, func() {
		if pauses++; pauses == 3 {
			stop()
		}
	})
	if err := h.playOne(ctx, rules); !errors.Is(err, context.Canceled) || played.Len() > 0 || pauses != 3 {
		t.Fatalf("the stopped game gave %v after %d pauses, and %d results were kept", err, pauses, played.Len())
	}
	expect.NoError(t, h.playOne(t.Context(), rules))
	want, err := playOut(t.Context(), &rules, 0)
	if got, _ := played.Get(rules); err != nil || len(got) != 1 || got[0] != want {
		t.Errorf("carrying on gave %v, want %v (%v)", got, want, err)
	}
}
