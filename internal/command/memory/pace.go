// Package memory paces the garbage collector in the processes that are our own.
package memory

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// slack is the garbage that a process may hold.
const slack = 192 << 20

// Pace spares a short-lived process the collector's work: most packages are done
// before the first collection. It sets no lasting limit, under which a huge one would collect without end.
func Pace() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(slack)
	afterEachCollection(func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(paceFor(live[0].Value.Uint64()))
		debug.SetMemoryLimit(math.MaxInt64)
	})
}

// paceFor returns the percentage by which a heap may grow before the next collection.
// A large one is mostly syntax and types, which stay, so it has no need to double.
func paceFor(live uint64) int {
	const usual, least = 100, 25
	return int(min(usual, max(least, 100*slack/max(live, 1))))
}

func afterEachCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(do func()) {
		do()
		afterEachCollection(do)
	}, do)
}
