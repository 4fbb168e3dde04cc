package strict

// The channel is a mutex that can be given up on, and no limit on work.

import "context"

type Latch chan struct{}

func (l Latch) Lock(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l Latch) Unlock() { <-l }

func UnlocksOnTimeout(ctx context.Context, l Latch, read func() error) error {
	if err := l.Lock(ctx); err != nil {
		return err
	}
	defer l.Unlock() // want `given back.*earlyrelease`
	done := make(chan error, 1)
	go func() { done <- read() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
