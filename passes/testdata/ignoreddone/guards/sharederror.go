package guards

// The error goes through a variable of the enclosing function.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

func AcquiresIntoOuterError(ctx context.Context, sem *semaphore.Weighted, run func(func() error), work func()) (err error) {
	run(func() error {
		if err = sem.Acquire(ctx, 1); err != nil {
			return err
		}
		defer sem.Release(1)
		work()
		return nil
	})
	return err
}
