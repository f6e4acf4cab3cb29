package toolbox

import (
	"flag"
	"runtime/debug"
	"testing"
)

// RunCollectingLess is the body of TestMain for tests that make much garbage from a small heap, as whole games do.
// Go would spend up to half their time collecting it. Benchmarks keep Go's own setting, which the program runs with.
func RunCollectingLess(m *testing.M) {
	const percent, limit = 800, 1 << 30
	if flag.Parse(); flag.Lookup("test.bench").Value.String() == "" {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
	m.Run()
}
