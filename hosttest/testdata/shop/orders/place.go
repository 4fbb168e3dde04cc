package orders

import (
	"context"
	"time"
)

func Place(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Second) // want uncancelled
	return ctx.Err()
}
