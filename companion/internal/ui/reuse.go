package ui

import (
	"bytes"
	"context"
	"io"
	"sync/atomic"

	"github.com/a-h/templ"
	lru "github.com/hashicorp/golang-lru/v2"
)

// These are more than fifty games at once have in use.
const (
	maxParts     = 16384
	maxPartBytes = 6 << 20
)

// Parts keeps the HTML of the parts of pages that seldom change. It is safe for concurrent use.
type Parts struct {
	html  *lru.Cache[partKey, []byte]
	bytes atomic.Int64
}

type partKey struct {
	name string
	from any
}

// NewParts returns an empty Parts.
func NewParts() *Parts {
	p := &Parts{}
	p.html, _ = lru.NewWithEvict(maxParts, func(_ partKey, html []byte) { p.bytes.Add(-int64(len(html))) }) // fails only for a size of 0
	return p
}

func (p *Parts) keep(key partKey, html []byte) {
	if kept, _ := p.html.ContainsOrAdd(key, html); !kept {
		p.bytes.Add(int64(len(html)))
	}
	for p.bytes.Load() > maxPartBytes && p.html.Len() > 0 {
		p.html.RemoveOldest()
	}
}

type partsKey struct{}

// In returns a context in which Reused uses these parts.
func (p *Parts) In(ctx context.Context) context.Context { return context.WithValue(ctx, partsKey{}, p) }

// Reused renders its children once for each name and value of from, and afterwards repeats their HTML.
// Every phone and game shares that, so from must have all that the children are drawn from.
func Reused[From comparable](name string, from From) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		parts, keeps := ctx.Value(partsKey{}).(*Parts)
		if !keeps {
			return children.Render(ctx, w)
		}
		key := partKey{name, from}
		html, kept := parts.html.Get(key)
		if !kept {
			var rendered bytes.Buffer
			if err := children.Render(ctx, &rendered); err != nil {
				return err
			}
			html = bytes.Clone(rendered.Bytes())
			parts.keep(key, html)
		}
		_, err := w.Write(html)
		return err
	})
}

// Fixed is Reused for children that are always the same.
func Fixed(name string) templ.Component { return Reused(name, "") }
