package withheld

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// A defer in the goroutine would see the new weight.
func WeightChanges(ctx context.Context, sem *semaphore.Weighted, n int64, job func(int64) error) error {
	if err := sem.Acquire(ctx, n); err != nil {
		return err
	}
	defer sem.Release(n) // want `earlyrelease`
	n *= 1024
	done := make(chan error, 1)
	go func() { done <- job(n) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// The waiter's own work would be left without a permit.
func WaiterAlsoWorks(ctx context.Context, slots chan struct{}, job func() error, after func()) error {
	slots <- struct{}{}
	defer func() { <-slots }() // want `earlyrelease`
	done := make(chan error, 1)
	go func() { done <- job() }()
	select {
	case err := <-done:
		after()
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// The goroutine would keep the permit for as long as nobody takes its result.
func ResultMayNotBeTaken(ctx context.Context, slots chan struct{}, results chan error, job func() error) error {
	slots <- struct{}{}
	defer func() { <-slots }() // want `earlyrelease`
	go func() { results <- job() }()
	select {
	case err := <-results:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
