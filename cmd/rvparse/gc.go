package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow by 128 MiB, or by a quarter, between collections.
// Nearly all that a report allocates lives until it exits, so the default of
// collecting each time a small heap doubles would cost much and free little.
func paceCollector() {
	const slack, smallestHeap, leastPercent = 128 << 20, 4 << 20, 25
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var pace func(heap uint64)
	pace = func(heap uint64) {
		debug.SetGCPercent(max(int(slack*100/max(heap, smallestHeap)), leastPercent)) //nolint:gosec // at most 3200
		runtime.AddCleanup(new([64]byte), func(int) {                                 // it runs after the next collection
			metrics.Read(live)
			pace(live[0].Value.Uint64())
		}, 0)
	}
	pace(0)
}
