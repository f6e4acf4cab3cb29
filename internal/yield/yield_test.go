package yield_test

import (
	"context"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/yield"
)

func TestAPointWaitsOnlyForTheNearestWithOfItsContext(t *testing.T) {
	var waits []string
	outer := yield.With(t.Context(), func() { waits = append(waits, "outer") })
	derived, cancel := context.WithCancel(outer)
	defer cancel()
	inner := yield.With(derived, func() { waits = append(waits, "inner") })
	for _, ctx := range []context.Context{t.Context(), outer, derived, inner, t.Context()} {
		yield.Point(ctx)
	}
	if want := []string{"outer", "outer", "inner"}; !slices.Equal(waits, want) {
		t.Errorf("the waits were %q, want %q", waits, want)
	}
}

func TestAskingWhetherAContextHasEndedNeverWaits(t *testing.T) {
	parent, cancel := context.WithCancel(t.Context())
	ctx := yield.With(parent, func() { t.Error("Err waited") })
	before := ctx.Err()
	cancel()
	if <-ctx.Done(); before != nil || ctx.Err() == nil {
		t.Errorf("Err was %v before the end, and %v after it", before, ctx.Err())
	}
}
