package neverstarted

// A deferred closure gives the permit back whenever an error is returned.

import (
	"context"

	"example.com/shapes/neverstarted/lib"
	"golang.org/x/sync/semaphore"
)

func Launch(ctx context.Context, crew *lib.Crew, sem *semaphore.Weighted, check func() error, job func()) (err error) {
	if err = sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			sem.Release(1)
		}
	}()
	if err = check(); err != nil {
		return err
	}
	return crew.Assign(func() { defer sem.Release(1); job() })
}
