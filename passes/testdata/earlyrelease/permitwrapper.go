package earlyrelease

// A wrapper holds the permit round a callback that gives up on the work.

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

func withHandle(ctx context.Context, handles *semaphore.Weighted, f func() error) error {
	if err := handles.Acquire(ctx, 1); err != nil {
		return err
	}
	defer handles.Release(1)
	return f()
}

func stopOrGiveUp(ctx context.Context, done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(time.Second):
	}
	return ctx.Err()
}

func Unseal(ctx context.Context, handles *semaphore.Weighted, unseal func(context.Context) error) error {
	done := make(chan error, 1)
	return withHandle(ctx, handles, func() error { // want `while the work still runs.*earlyrelease`
		go func() { done <- unseal(ctx) }()
		return stopOrGiveUp(ctx, done)
	})
}

func UnsealFixed(ctx context.Context, handles *semaphore.Weighted, unseal func(context.Context) error) error {
	done := make(chan error, 1)
	go func() { done <- withHandle(ctx, handles, func() error { return unseal(ctx) }) }()
	return stopOrGiveUp(ctx, done)
}
