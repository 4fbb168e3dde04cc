package earlyrelease

// The goroutine that runs on is one small step of the work, or else the work itself.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

type Ledger interface {
	Check() error
	Post() error
}

func PostWithin(ctx context.Context, l Ledger) error {
	if err := l.Check(); err != nil {
		return err
	}
	posted := make(chan error, 1)
	go func() { posted <- l.Post() }()
	select {
	case err := <-posted:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func SettleLedger(ctx context.Context, l Ledger, add func() error) error {
	if err := add(); err != nil {
		return err
	}
	return PostWithin(ctx, l)
}

func SettlesUnderPermit(ctx context.Context, sem *semaphore.Weighted, l Ledger, add func() error) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	return SettleLedger(ctx, l, add)
}

func PostsUnderPermit(ctx context.Context, sem *semaphore.Weighted, l Ledger) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1) // want `given back when.*earlyrelease`
	return PostWithin(ctx, l)
}
