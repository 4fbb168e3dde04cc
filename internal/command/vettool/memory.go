package vettool

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the memory that a process may take before it collects garbage.
const firstCollection = 192 << 20

// postponeCollection spares a short-lived process the collector's work: most
// packages are done before the first collection. The few that reach it go on
// at the usual pace, since a fixed limit would have a huge one collect without end.
func postponeCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usualPace := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new(*byte), func(pace int) {
		debug.SetGCPercent(pace)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usualPace)
}
