package ignoreddone

// The limiter's refusal is counted, and the message is sent all the same.

import (
	"context"
	"sync/atomic"

	"golang.org/x/time/rate"
)

func SendPage(ctx context.Context, limit *rate.Limiter, throttled *atomic.Int64, send func() error) error {
	if err := limit.Wait(ctx); err != nil { // want `without having waited.*ignoreddone`
		throttled.Add(1)
	}
	return send()
}

func SendPageFixed(ctx context.Context, limit *rate.Limiter, throttled *atomic.Int64, send func() error) error {
	if err := limit.Wait(ctx); err != nil {
		throttled.Add(1)
		return err
	}
	return send()
}
