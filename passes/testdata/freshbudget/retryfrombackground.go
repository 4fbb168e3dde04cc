package freshbudget

// Each attempt is timed from Background although the caller's context is at hand.

import (
	"context"
	"time"
)

func Deliver(ctx context.Context, send func(context.Context) error) (err error) {
	for range 3 {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		try, cancel := context.WithTimeout(context.Background(), 10*time.Second) // want `context.Background.*freshbudget`
		err = send(try)
		cancel()
		if err == nil {
			break
		}
	}
	return err
}

func DeliverFixed(ctx context.Context, send func(context.Context) error) (err error) {
	for range 3 {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		try, cancel := context.WithTimeout(ctx, 10*time.Second)
		err = send(try)
		cancel()
		if err == nil {
			break
		}
	}
	return err
}
