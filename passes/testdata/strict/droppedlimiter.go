package strict

// The limiter's error is dropped, but the next call fails for the same context.

import (
	"context"

	"golang.org/x/time/rate"
)

func Send(ctx context.Context, limiter *rate.Limiter, send func(context.Context) error) error {
	_ = limiter.Wait(ctx) // want `ignoreddone`
	return send(ctx)
}
