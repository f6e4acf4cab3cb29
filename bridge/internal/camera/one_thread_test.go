package camera_test

import (
	"testing"
	"testing/synctest"
	"time"
)

// A reading here takes longer than the silence after which a camera is lost, and its sender waits for each one, as a browser's does.
func TestOnOneThreadASlowReadingIsNotTakenForSilence(t *testing.T) {
	runOn(t, true, func(t *testing.T, r *harness) {
		const slow = 5 * time.Second
		readings := make(chan struct{}, len(r.files))
		r.reading = func() {
			readings <- struct{}{}
			time.Sleep(slow)
		}
		for i := range r.files {
			for r.send(r.files[i : i+1]); len(readings) > 0; <-readings {
				time.Sleep(slow)
				synctest.Wait()
			}
			if status := r.Status(); !status.Connected {
				t.Fatalf("after frame %d, the status is %+v", i, status)
			}
		}
		r.hasTaken(t, 1)
	})
}
