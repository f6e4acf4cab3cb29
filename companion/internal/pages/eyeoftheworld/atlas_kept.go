package eyeoftheworld

import (
	"reflect"
	"slices"
	"sync/atomic"

	rules "github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

type keptAtlas struct {
	land []rules.Region
	atlas
}

// lastAtlas is kept because drawing one costs as much as the rest of the map, and a table seldom has two stages in play.
var lastAtlas atomic.Pointer[keptAtlas]

// atlasOf gives an atlas that is shared: do not change it.
func atlasOf(regions []rules.Region) atlas {
	land := slices.Clone(regions)
	for i := range land {
		land[i].Holder, land[i].Armies, land[i].Truce = "", 0, false
	}
	kept := lastAtlas.Load()
	if kept == nil || !reflect.DeepEqual(kept.land, land) {
		kept = &keptAtlas{land, drawAtlas(land)}
		lastAtlas.Store(kept)
	}
	return kept.atlas
}
