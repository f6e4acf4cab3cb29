package fakedevice

import (
	"os"
	"testing"
)

// pollable is never reached, as Windows has no pseudo-terminal to play a device on.
func pollable(_ testing.TB, file *os.File) *os.File { return file }
