package main

import (
	"runtime"
	"runtime/debug"
)

// paceCollector lets the heap grow by 128 MiB, or by a quarter, between collections.
// Nearly all that a report allocates lives until it exits, so the default of
// collecting each time a small heap doubles would cost much and free little.
func paceCollector() {
	const slack, smallestHeap, leastPercent = 128 << 20, 4 << 20, 25
	var pace func(heap uint64)
	pace = func(heap uint64) {
		debug.SetGCPercent(max(int(slack*100/max(heap, smallestHeap)), leastPercent)) //nolint:gosec // at most 3200
		// The cleanup runs just after the next collection.
		runtime.AddCleanup(new([64]byte), func(int) {
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			pace(stats.HeapAlloc)
		}, 0)
	}
	pace(0)
}
