package wrong

import "context"

// Deliver tries to send until it succeeds or ctx ends.
func Deliver(ctx context.Context, send func(context.Context) error) error {
	for {
		if err := send(ctx); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		default: // straight back to a server that has just said no
		}
	}
}
