package variants

// The timeout that ends the wait is three calls below the holder of the permit.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

func Limited(ctx context.Context, sem *semaphore.Weighted, work func() error) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1) // want `earlyrelease`
	return outer(ctx, work)
}

func outer(ctx context.Context, work func() error) error { return middle(ctx, work) }

func middle(ctx context.Context, work func() error) error { return inner(ctx, work) }

func inner(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
