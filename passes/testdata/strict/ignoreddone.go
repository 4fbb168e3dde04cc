package strict

import (
	"context"

	"golang.org/x/time/rate"
)

// The call fails at once for the same reason, whatever is computed for it first.
func LimiterThenPreparedCall(ctx context.Context, limiter *rate.Limiter, body func() string, send func(context.Context, string) error) error {
	_ = limiter.Wait(ctx) // want `not acted on.*ignoreddone`
	return send(ctx, body())
}
