package lib

// A generic wrapper that gives its function a context with a timeout.

import (
	"context"
	"time"
)

func Bounded[T any](ctx context.Context, d time.Duration, f func(context.Context) T) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	out := make(chan T, 1)
	go func() { out <- f(ctx) }()
	select {
	case v := <-out:
		return v, nil
	case <-ctx.Done():
		var zero T
		return zero, ctx.Err()
	}
}
