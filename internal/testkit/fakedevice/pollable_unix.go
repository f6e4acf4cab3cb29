//go:build unix

package fakedevice

import (
	"os"
	"syscall"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// pollable reopens a terminal so that closing it takes effect at once, even while it is being read.
func pollable(t testing.TB, file *os.File) *os.File {
	t.Helper()
	defer file.Close()
	// Without the lock, a server that another test is starting could inherit the copy and keep the cable in.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	copied, err := syscall.Dup(int(file.Fd()))
	expect.NoError(t, err)
	syscall.CloseOnExec(copied)
	expect.NoError(t, syscall.SetNonblock(copied, true))
	return os.NewFile(uintptr(copied), file.Name())
}
