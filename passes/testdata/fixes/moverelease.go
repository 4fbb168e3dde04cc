package fixes

// The release moves from the waiter to the top of the goroutine.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

func Weighted(ctx context.Context, sem *semaphore.Weighted, work func(context.Context) error) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1) // want `earlyrelease`
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func Slots(jobs []func()) {
	slots := make(chan struct{}, 4)
	for _, job := range jobs {
		slots <- struct{}{}
		go func() {
			job()
		}()
		<-slots // want `earlyrelease`
	}
}
