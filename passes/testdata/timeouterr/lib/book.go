package lib

// Calls that flatten, wrap or pass on the error of a wait.

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"
)

func Bare(ctx context.Context, seats *semaphore.Weighted) error { return seats.Acquire(ctx, 1) }

func Flattened(ctx context.Context, seats *semaphore.Weighted) error {
	if err := Bare(ctx, seats); err != nil {
		return fmt.Errorf("book seat: %v", err)
	}
	return nil
}

func Wrapped(ctx context.Context, seats *semaphore.Weighted) error {
	if err := Bare(ctx, seats); err != nil {
		return fmt.Errorf("book seat: %w", err)
	}
	return nil
}
