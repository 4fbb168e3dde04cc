package guards

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// The permit is for what comes before the goroutine.
func ReleasedBeforeTheLaunch(ctx context.Context, sem *semaphore.Weighted, prepare, job func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	prepare()
	sem.Release(1)
	go job()
	return nil
}
