package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector lets a usual run end before the first collection, at 24 MiB. A run that gets
// that far has a large input, and from then on leaves little garbage.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(600)
	debug.SetMemoryLimit(768 << 20)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, 50)
}
