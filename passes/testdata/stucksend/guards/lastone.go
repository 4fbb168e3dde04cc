package guards

// An atomic count lets only one of the goroutines send.

import (
	"context"
	"sync/atomic"
)

func LastOneSignals(ctx context.Context, shards [][]string, store func(string)) error {
	var pending atomic.Int32
	pending.Store(int32(len(shards)))
	done := make(chan struct{}, 1)
	for _, shard := range shards {
		go func() {
			for _, key := range shard {
				store(key)
				if pending.Add(-1) == 0 {
					done <- struct{}{}
				}
			}
		}()
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
