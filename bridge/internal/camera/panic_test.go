package camera_test

import (
	"strings"
	"testing"
	"time"
)

func TestAReaderThatPanicsIsReportedUntilItWorksAgain(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.reading = func() { panic("a fault") }
		r.send(r.files[:5])
		for i := range 12 {
			if r.send(r.files[:1]); !strings.Contains(r.Status().Advice, "failed while reading") {
				t.Fatalf("%d frames later, the status is %+v", i+1, r.Status())
			}
		}
		r.reading = func() {}
		r.send(r.files)
		if r.hasTaken(t, 1); r.Status().Advice != "" {
			t.Errorf("once it works, the status is %+v", r.Status())
		}
	})
}

func TestACameraThatFallsSilentJustAfterAPanicIsLost(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.reading = func() { panic("a fault") }
		r.send(r.files[:1])
		if time.Sleep(time.Minute); r.Status().Connected || r.Status().Advice != "It has gone." {
			t.Errorf("the status is %+v", r.Status())
		}
	})
}

func TestAPanicWhileSavingAThrowCostsOnlyThatThrow(t *testing.T) {
	run(t, func(t *testing.T, r *harness) {
		r.taking = func() {
			r.taking = func() {}
			panic("a fault")
		}
		r.send(r.files)
		if r.hasTaken(t, 0); !strings.Contains(r.Status().Advice, "failed while logging the last throw") {
			t.Errorf("the status is %+v", r.Status())
		}
		r.Restart()
		r.send(r.files)
		if r.hasTaken(t, 1); r.Status().Advice != "" {
			t.Errorf("after the next throw, the status is %+v", r.Status())
		}
	})
}
