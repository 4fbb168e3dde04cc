package timeouterr

// A limiter that sees that it would miss the deadline fails at once, with an error of its own.

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"
)

func IsThrottled(parent context.Context, limit *rate.Limiter) bool {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	return errors.Is(limit.Wait(ctx), context.DeadlineExceeded) // want `plain text when the limiter.*timeouterr`
}

func IsThrottledFixed(parent context.Context, limit *rate.Limiter) bool {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	err := limit.Wait(ctx)
	return err != nil && !errors.Is(err, context.Canceled)
}
