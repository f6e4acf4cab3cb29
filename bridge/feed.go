package bridge

import (
	"context"
	"maps"
	"slices"
	"sync"
)

// feed passes values to subscribers without ever waiting for one. A subscriber that falls behind
// loses its oldest values, so it always ends on the latest.
type feed[T any] struct {
	lock sync.Mutex
	// subscribers gives the token of each.
	subscribers map[chan T]string
}

// watched keeps a feed in memory, and so its table, for a subscriber that has kept nothing but its channel.
var watched sync.Map

// subscribe gives a channel that is closed when ctx ends.
func (f *feed[T]) subscribe(ctx context.Context, token string, room int, first ...T) <-chan T {
	queue := make(chan T, room)
	for _, value := range first {
		queue <- value
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.subscribers == nil {
		f.subscribers = map[chan T]string{}
	}
	f.subscribers[queue] = token
	watched.Store(queue, f)
	context.AfterFunc(ctx, func() {
		watched.Delete(queue)
		f.lock.Lock()
		defer f.lock.Unlock()
		delete(f.subscribers, queue)
		close(queue)
	})
	return queue
}

func (f *feed[T]) publish(valueFor func(token string) T) {
	f.publishExcept(func(string) bool { return false }, valueFor)
}

func (f *feed[T]) publishExcept(skip func(token string) bool, valueFor func(token string) T) {
	f.lock.Lock()
	defer f.lock.Unlock()
	for queue, token := range f.subscribers {
		if skip(token) {
			continue
		}
		if len(queue) == cap(queue) {
			select {
			case <-queue:
			default:
			}
		}
		queue <- valueFor(token)
	}
}

// forEach visits the subscribers' tokens without holding up the feed.
func (f *feed[T]) forEach(visit func(token string)) {
	f.lock.Lock()
	tokens := slices.Collect(maps.Values(f.subscribers))
	f.lock.Unlock()
	for _, token := range tokens {
		visit(token)
	}
}
