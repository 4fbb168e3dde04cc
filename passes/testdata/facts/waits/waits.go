package waits // want package:`sketches\(Nap Stop Timeout pause\)`

import (
	"context"
	"time"
)

func Timeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Second)
}

func Stop(done chan struct{}) { close(done) }

// An unexported function is exported with the function that needs it.
func Nap(ctx context.Context) error { return pause(ctx, time.Second) }

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func unreachable(done chan struct{}) { <-done }
