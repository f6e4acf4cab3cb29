package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// maxHeapGrowth is how far a large heap may grow between collections, in bytes.
const maxHeapGrowth = 32 << 20

// limitHeapGrowth stops a busy table's heap from doubling between collections, as Go would let it. Unlike a
// fixed memory limit, it never has the collector run flat out. GOGC overrules it.
func limitHeapGrowth() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const minPercent, usualPercent = 25, 100
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(inUse)
	percent := 100 * maxHeapGrowth / (1 + inUse[0].Value.Uint64() + inUse[1].Value.Uint64())
	debug.SetGCPercent(int(min(max(percent, minPercent), usualPercent)))
	// Again after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { limitHeapGrowth() }, struct{}{})
}
