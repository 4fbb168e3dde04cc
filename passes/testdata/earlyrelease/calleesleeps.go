package earlyrelease

// A callee leaves a goroutine behind, which is no work if it only sleeps.

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/shapes/earlyrelease/lib"
)

func PullAfterPause(ctx context.Context, pulls *semaphore.Weighted, b *lib.Backoff, pull func() error) error {
	if err := pulls.Acquire(ctx, 1); err != nil {
		return err
	}
	defer pulls.Release(1)
	if err := b.Pause(ctx, time.Second); err != nil {
		return err
	}
	return pull()
}

func PullAfterCheck(ctx context.Context, pulls *semaphore.Weighted, b *lib.Backoff, pull func() error) error {
	if err := pulls.Acquire(ctx, 1); err != nil {
		return err
	}
	defer pulls.Release(1) // want `given back when ctx ends.*earlyrelease`
	if err := b.Check(ctx, time.Second); err != nil {
		return err
	}
	return pull()
}
