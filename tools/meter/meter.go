// Package meter adds CPU time and peak memory to a benchmark's figures.
// Unlike the time by the clock, they change little with what else the machine runs.
package meter

import (
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

// Loop benchmarks work. Its peak-MB includes what the process held before.
func Loop(b *testing.B, work func()) {
	b.ReportAllocs()
	peak, before := watchMemory(), cpuTime()
	for b.Loop() {
		work()
	}
	if spent := cpuTime() - before; spent > 0 {
		b.ReportMetric(spent.Seconds()*1000/float64(b.N), "cpu-ms/op")
	}
	b.ReportMetric(float64(peak()>>20), "peak-MB")
}

// watchMemory samples what the process holds of the system's memory, until the function that it returns is asked for the most.
func watchMemory() (peak func() uint64) {
	debug.FreeOSMemory()
	most := make(chan uint64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for held := uint64(0); ; {
			metrics.Read(samples)
			held = max(held, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case most <- held:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-most }
}
