package eyeoftheworld

import (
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
	cached := c.latest.Load()
	if cached == nil || !slices.EqualFunc(cached.land, regions, sameLand) {
		cached = &cachedAtlas{regions, drawAtlas(regions)}
		c.latest.Store(cached)
	}
	return cached.atlas
}

// sameLand compares all that a stage says of a region, and nothing that play changes.
func sameLand(one, other rules.Region) bool {
	return one.ID == other.ID && one.Name == other.Name && one.Territory == other.Territory && one.At == other.At &&
		slices.Equal(one.Outline, other.Outline) && slices.Equal(one.Neighbours, other.Neighbours) && slices.Equal(one.Barred, other.Barred)
}
