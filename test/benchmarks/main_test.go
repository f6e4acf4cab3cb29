// These benchmarks measure the real binary. docs/performance.md and docs/camera.md give their methods and figures.
package benchmarks_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.Main(m) }
