package earlyrelease

// The waiter joins the work before its deferred release runs.

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

func Joined(ctx context.Context, sem *semaphore.Weighted, work func(context.Context) error) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	var wg sync.WaitGroup
	defer wg.Wait()
	done := make(chan error, 1)
	wg.Go(func() { done <- work(ctx) })
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
