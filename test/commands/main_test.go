// These tests run the real binary from a shell: its commands, flags and signals, and the Raspberry Pi's installer.
package commands_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.MainUnlessShort(m) }
