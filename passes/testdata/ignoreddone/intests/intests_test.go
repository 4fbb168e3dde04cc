package intests

// These are mistakes in a test too, so they need no -strict.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

func spins(ctx context.Context, in <-chan int) {
	for {
		select {
		case <-in:
		case <-ctx.Done(): // want `spins.*ignoreddone`
		}
	}
}

func releasesWhatItLacks(ctx context.Context, sem *semaphore.Weighted, job func()) {
	_ = sem.Acquire(ctx, 1) // want `goes on without.*ignoreddone`
	defer sem.Release(1)
	job()
}

func defersDone(ctx context.Context, job func(context.Context)) {
	defer ctx.Done() // want `only returns a channel.*ignoreddone`
	job(ctx)
}
