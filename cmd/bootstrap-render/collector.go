package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// ballast counts as live memory, which keeps collections apart while little else is live.
// Nothing touches it, so the system never provides it.
var ballast atomic.Pointer[[64 << 20]byte]

// tuneCollector lets a usual run end before the first collection, at 24 MiB. A run that gets
// that far has a large input, and from then on leaves little garbage.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(600)
	debug.SetMemoryLimit(768 << 20)
	runtime.AddCleanup(new(*byte), func(percent int) {
		ballast.Store(new([64 << 20]byte))
		debug.SetGCPercent(percent)
	}, 20)
}

// collectSooner has a large run's files take the place of the objects that they are encoded from.
func collectSooner() {
	if ballast.Load() != nil {
		debug.SetGCPercent(5)
	}
}
