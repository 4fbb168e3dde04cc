package neverstarted

// Stopping a context hook prevents the Done that Wait needs.

import (
	"context"
	"sync"
)

func Guarded(ctx context.Context, work, interrupt func()) {
	var wg sync.WaitGroup
	wg.Add(1)
	stop := context.AfterFunc(ctx, func() { defer wg.Done(); interrupt() })
	work()
	stop() // want `never reaches zero.*neverstarted`
	wg.Wait()
}

func GuardedFixed(ctx context.Context, work, interrupt func()) {
	var wg sync.WaitGroup
	wg.Add(1)
	stop := context.AfterFunc(ctx, func() { defer wg.Done(); interrupt() })
	work()
	if stop() {
		wg.Done()
	}
	wg.Wait()
}
