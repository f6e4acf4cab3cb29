package tablescreen

import (
	"context"

	"github.com/pegwarden/pegwarden/bridge"
)

// watchRematches sends the latest game of a run of rematches, at once and after each change to any game in the run or to its event, until ctx ends.
func watchRematches(ctx context.Context, b *bridge.Bridge, table *bridge.Table) <-chan *bridge.Table {
	latest := make(chan *bridge.Table)
	go func() {
		defer close(latest)
		// A game that an undo reopens is the one being played again, so each stays watched while its rematch is shown.
		views, results := table.Watch(ctx, ""), watchEvent(ctx, b, table)
		var later <-chan *bridge.Table
		stopLater := func() {}
		defer func() { stopLater() }()
		for {
			current, open := table, false
			select {
			case current, open = <-later:
			case _, open = <-results:
				if open && later != nil {
					continue
				}
			case view, isOpen := <-views:
				stopLater()
				if later, stopLater = watchNext(ctx, b, view); later != nil {
					continue
				}
				open = isOpen
			}
			if !open {
				return
			}
			select {
			case latest <- current:
			case <-ctx.Done():
				return
			}
		}
	}()
	return latest
}

// watchEvent returns a nil channel unless a game is in an event. Its host may enter a result, which changes nothing in the game.
func watchEvent(ctx context.Context, b *bridge.Bridge, table *bridge.Table) <-chan bridge.EventView {
	if id := table.View("").Event; id != "" {
		if event, err := b.Event(id); err == nil {
			return event.Watch(ctx)
		}
	}
	return nil
}

// watchNext returns a nil channel unless a game is over, and has a rematch that can be read.
func watchNext(ctx context.Context, b *bridge.Bridge, view bridge.View) (_ <-chan *bridge.Table, stop func()) {
	if view.ToMove != nil || view.Rematch == "" {
		return nil, func() {}
	}
	next, err := b.Table(view.Rematch)
	if err != nil {
		return nil, func() {}
	}
	ctx, stop = context.WithCancel(ctx)
	return watchRematches(ctx, b, next), stop
}
