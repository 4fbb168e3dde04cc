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

// The logger may well end the program, and so the loop.
func RelayOrDie(ctx context.Context, l interface{ FatalIfError(error) }, relay func(context.Context) error, beats <-chan int) {
	for {
		select {
		case <-beats:
		case <-ctx.Done(): // want `once ctx ends, the loop.*ignoreddone`
		}
		l.FatalIfError(relay(ctx))
	}
}
