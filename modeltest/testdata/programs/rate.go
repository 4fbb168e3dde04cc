package programs

import (
	"context"

	"golang.org/x/time/rate"
)

func LimiterUnchecked(ctx context.Context, limiter *rate.Limiter, send func()) {
	_ = limiter.Wait(ctx) // want `ignoreddone`
	send()
}

func LimiterPacesRetries(ctx context.Context, limiter *rate.Limiter, send func(context.Context) error) error {
	for {
		if err := limiter.WaitN(ctx, 2); err != nil {
			return err
		}
		if send(ctx) == nil {
			return nil
		}
	}
}
