package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector collects after each 24 MiB of garbage, which a usual run ends before,
// or after a fifth of what is live if that is more.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const garbage, smallestHeap, leastPercent = 24 << 20, 4 << 20, 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var allowFor func(heap uint64)
	allowFor = func(heap uint64) {
		debug.SetGCPercent(max(int(100*garbage/max(heap, smallestHeap)), leastPercent))
		runtime.AddCleanup(new(*byte), func(struct{}) { // this runs after the next collection
			metrics.Read(live)
			allowFor(live[0].Value.Uint64())
		}, struct{}{})
	}
	debug.SetMemoryLimit(768 << 20)
	allowFor(0)
}
