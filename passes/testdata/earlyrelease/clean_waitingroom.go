package earlyrelease

// One permit counts waiting callers, and the work owns the other.

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
)

func Visit(ctx context.Context, chairs, doctors *semaphore.Weighted, treat func()) error {
	if !chairs.TryAcquire(1) {
		return errors.New("waiting room is full")
	}
	defer chairs.Release(1)
	if err := doctors.Acquire(ctx, 1); err != nil {
		return err
	}
	go func() { defer doctors.Release(1); treat() }()
	return nil
}
