package screen

import (
	"hash/maphash"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/pegwarden/pegwarden/companion/internal/patch"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// patchesParameter is in the query of a stream that is to be patches.
const patchesParameter = "patches"

// sharedPatches is how many patches are kept. Streams that share one all want it within a moment.
const sharedPatches = 64

// patches makes each patch once for all the streams that go from the same page to the same page.
type patches struct {
	seed   maphash.Seed
	recent *lru.Cache[[2]uint64, func() *web.Event]
}

func newPatches() *patches {
	recent, _ := lru.New[[2]uint64, func() *web.Event](sharedPatches) // fails only for a size of 0
	return &patches{maphash.MakeSeed(), recent}
}

// sentPage is what a stream's phone has. However many changes the stream has skipped, its next patch is made from this.
type sentPage struct {
	html []byte
	hash uint64
}

// next returns the event that brings a stream to a page, and notes it as sent.
func (p *patches) next(sent *sentPage, html []byte) *web.Event {
	from, to := *sent, sentPage{html, maphash.Bytes(p.seed, html)}
	*sent = to
	event := sync.OnceValue(func() *web.Event { return web.NewEvent(web.Frame("patch", patch.Between(from.html, to.html))) })
	// A first patch is a whole page, which is too much to keep.
	if from.html == nil {
		return event()
	}
	if shared, known, _ := p.recent.PeekOrAdd([2]uint64{from.hash, to.hash}, event); known {
		return shared()
	}
	return event()
}
