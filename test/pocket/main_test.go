// These tests use the pocket app, as "./release DIR web" builds it, in Chromium and from a plain static server.
package pocket_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.MainUnlessShort(m) }
