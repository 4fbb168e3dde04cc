package right

import (
	"context"
	"time"
)

// Deliver tries to send until it succeeds or ctx ends.
func Deliver(ctx context.Context, send func(context.Context) error) error {
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, time.Minute) {
		if err := send(ctx); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause): // longer after each failure
		}
	}
}
