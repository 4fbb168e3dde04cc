package wrong

import (
	"context"
	"time"
)

// WaitHealthy checks a service twice a minute until it is up or ctx ends.
func WaitHealthy(ctx context.Context, healthy func(context.Context) bool) error {
	for !healthy(ctx) {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(30 * time.Second) // cancelling ctx does not wake it
	}
	return nil
}
