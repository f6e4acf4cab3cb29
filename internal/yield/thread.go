//go:build !js

package yield

// sharingTheThread has nothing to add where Go can interrupt a goroutine.
func sharingTheThread(wait func()) func() { return wait }
