package feed

import (
	"context"
	"slices"
	"testing"
)

func TestASlowSubscriberEndsOnTheLatestAndAnotherIsSentOnlyItsOwn(t *testing.T) {
	var numbers Feed[string, int]
	ctx, stop := context.WithCancel(t.Context())
	queues := map[string]<-chan int{"all": numbers.Subscribe(ctx, "all", 2, 0), "odd": numbers.Subscribe(ctx, "odd", 9, 0)}
	for number := 1; number <= 4; number++ {
		numbers.Publish(func(subscriber string) (int, bool) { return number, subscriber == "all" || number%2 == 1 })
	}
	stop()
	for subscriber, want := range map[string][]int{"all": {3, 4}, "odd": {0, 1, 3}} {
		var got []int
		for number := range queues[subscriber] {
			got = append(got, number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s got %v", subscriber, got)
		}
	}
	if left := numbers.Subscribers(); len(left) > 0 {
		t.Errorf("%q are still subscribed", left)
	}
}
