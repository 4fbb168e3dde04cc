package hotretry

// Doubling under a ceiling leaves a delay of zero where it is.

import (
	"context"
	"time"
)

func Persist(ctx context.Context, op func(context.Context) error) error {
	var delay time.Duration
	for {
		if op(ctx) == nil { // want `hotretry`
			return nil
		}
		select {
		case <-time.After(delay):
			delay = min(2*delay, time.Minute)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func PersistFixed(ctx context.Context, op func(context.Context) error) error {
	delay := time.Millisecond
	for {
		if op(ctx) == nil {
			return nil
		}
		select {
		case <-time.After(delay):
			delay = min(2*delay, time.Minute)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
