package eyeoftheworld

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestMain(m *testing.M) { toolbox.RunCollectingLess(m) }
