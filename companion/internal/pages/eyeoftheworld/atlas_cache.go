package eyeoftheworld

import (
	"reflect"
	"slices"
	"sync/atomic"

	rules "github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

// atlasCache has the latest atlas. Drawing one costs as much as the rest of the map, and a table seldom has two stages in play.
type atlasCache struct{ latest atomic.Pointer[cachedAtlas] }

type cachedAtlas struct {
	land []rules.Region
	atlas
}

// get returns the atlas of some regions. It is shared, and must not be changed.
func (c *atlasCache) get(regions []rules.Region) atlas {
	land := slices.Clone(regions)
	for i := range land {
		land[i].Holder, land[i].Armies, land[i].Truce = "", 0, false
	}
	cached := c.latest.Load()
	if cached == nil || !reflect.DeepEqual(cached.land, land) {
		cached = &cachedAtlas{land, drawAtlas(land)}
		c.latest.Store(cached)
	}
	return cached.atlas
}
