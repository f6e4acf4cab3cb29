// These tests give the real binary boards and cauldrons on pseudo-terminals, and cameras on loopback.
package devices_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.MainUnlessShort(m) }
