package bridge

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestASearchStandsAsideForChangesAndIsGivenThatTimeBackUpToABound(t *testing.T) {
	const look = time.Millisecond
	for changeEvery, want := range map[int]struct{ looks, lasted time.Duration }{
		1000: {100 * look, 100 * look},
		10:   {100 * look, 100*look + 10*rightOfWay},
		1:    {60 * look, mostStretch * 100 * look},
	} {
		synctest.Test(t, func(t *testing.T) {
			lastChange.Store(nil)
			ctx, stop := withCourtesy(t.Context(), 100*look)
			defer stop()
			began, looks := time.Now(), 0
			for ; ctx.Err() == nil; looks++ {
				if time.Sleep(look); looks%changeEvery == changeEvery-1 {
					claimRightOfWay()
				}
			}
			if thought, lasted := time.Duration(looks)*look, time.Since(began); (thought-want.looks).Abs() > look || (lasted-want.lasted).Abs() > look+rightOfWay {
				t.Errorf("with a change every %d looks, it thought for %v and lasted %v", changeEvery, thought, lasted)
			}
		})
	}
}
