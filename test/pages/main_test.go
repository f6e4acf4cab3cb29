// These tests use the pages that all games share, in Chromium. Those with a device, a flag or a restart run the real binary.
package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.MainUnlessShort(m) }
