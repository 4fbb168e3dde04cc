package latewait

// The timer branch cancels the work and then joins it.

import (
	"context"
	"errors"
	"time"
)

func Within(ctx context.Context, d time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		return err
	case <-time.After(d):
		cancel()
		return errors.Join(context.DeadlineExceeded, <-done)
	}
}
