package camera

import "testing"

func TestOnOneThreadOnlyTheNewestFrameWaits(t *testing.T) {
	c := New(Config{OneThread: true})
	for _, file := range []string{"first", "second", "third"} {
		c.Frame([]byte(file))
	}
	if len(c.waiting) != 1 || string(c.waiting[0].sent) != "third" {
		t.Errorf("%d frames are waiting, and the first is %q", len(c.waiting), c.waiting[0].sent)
	}
}
