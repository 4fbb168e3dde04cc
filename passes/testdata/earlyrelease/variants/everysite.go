package variants

// Each early release is a finding of its own.

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
)

func ReleasesOnEachWayOut(ctx context.Context, sem *semaphore.Weighted, quiet bool, job func() error) error {
	if !sem.TryAcquire(1) {
		return nil
	}
	done := make(chan error, 1)
	go func() { done <- job() }()
	select {
	case err := <-done:
		sem.Release(1)
		return err
	case <-ctx.Done():
		sem.Release(1) // want `when ctx ends.*earlyrelease`
		return ctx.Err()
	case <-time.After(time.Minute):
		if quiet {
			sem.Release(1) // want `when the timeout passes.*earlyrelease`
			return nil
		}
		sem.Release(1) // want `when the timeout passes.*earlyrelease`
		return errors.New("too slow")
	}
}

func ReleasesAfterLaunchEitherWay(sem *semaphore.Weighted, quiet bool, job func()) bool {
	if !sem.TryAcquire(1) {
		return false
	}
	go job()
	if quiet {
		sem.Release(1) // want `as soon as.*earlyrelease`
		return false
	}
	sem.Release(1) // want `as soon as.*earlyrelease`
	return true
}

func WatcherReleasesEitherWay(ctx context.Context, sem *semaphore.Weighted, job func()) {
	if !sem.TryAcquire(1) {
		return
	}
	done := make(chan struct{})
	go func() { defer close(done); job() }()
	go func() {
		select {
		case <-done:
			sem.Release(1)
		case <-ctx.Done():
			sem.Release(1) // want `when ctx ends.*earlyrelease`
		case <-time.After(time.Minute):
			sem.Release(1) // want `when the timeout passes.*earlyrelease`
		}
	}()
}
