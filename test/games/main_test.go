// These tests play each game in Chromium, from its set-up to a win. Those with a device or a restart run the real binary.
package games_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.MainUnlessShort(m) }
