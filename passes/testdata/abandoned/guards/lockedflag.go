package guards

import (
	"context"
	"sync"
)

// The caller sets a flag that the work reads under a lock.
func StopsByLockedFlag(ctx context.Context, step func(context.Context) bool) error {
	var mu sync.Mutex
	stopped, done := false, make(chan struct{})
	go func() {
		defer close(done)
		for step(context.Background()) {
			mu.Lock()
			stop := stopped
			mu.Unlock()
			if stop {
				return
			}
		}
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		mu.Lock()
		stopped = true
		mu.Unlock()
		return ctx.Err()
	}
}
