package uninterruptible

// A compare-and-swap loop needs no checkpoint.

import (
	"context"
	"log/slog"
	"sync/atomic"
)

func RecordPeak(ctx context.Context, peak *atomic.Int64, v int64) {
	for {
		old := peak.Load()
		if v <= old || peak.CompareAndSwap(old, v) {
			break
		}
	}
	slog.DebugContext(ctx, "sample", "value", v)
}
