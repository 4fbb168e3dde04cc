package right

import (
	"context"
	"time"
)

// WaitHealthy checks a service twice a minute until it is up or ctx ends.
func WaitHealthy(ctx context.Context, healthy func(context.Context) bool) error {
	for !healthy(ctx) {
		select {
		case <-time.After(30 * time.Second):
		case <-ctx.Done(): // cuts the pause short
			return ctx.Err()
		}
	}
	return nil
}
