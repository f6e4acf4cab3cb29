// Package yield lets whoever starts a long computation hold it up now and then, so that more urgent
// work gets the processor. The computation needs no clock, and its context's Err stays a plain question.
package yield

import "context"

type key struct{}

// With returns a context in which every Point calls wait. In a browser, a Point there also lets waiting events be handled.
func With(ctx context.Context, wait func()) context.Context {
	return context.WithValue(ctx, key{}, sharingTheThread(wait))
}

// Point marks a place where a computation may be held up. It does nothing unless ctx came from With.
func Point(ctx context.Context) {
	if wait, ok := ctx.Value(key{}).(func()); ok {
		wait()
	}
}
