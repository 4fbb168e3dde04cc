package latewait

// The joined work watches the parent, not the context that expired.

import (
	"context"
	"time"
)

func Lease(parent context.Context, grants <-chan int) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- takeGrant(parent, grants) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		cancel()
		return <-done // want `cannot notice.*latewait`
	}
}

func LeaseFixed(parent context.Context, grants <-chan int) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- takeGrant(ctx, grants) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return <-done
	}
}

func takeGrant(ctx context.Context, grants <-chan int) error {
	select {
	case <-grants:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
