package orders

import (
	"context"
	"time"
)

func placeInTime(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Minute) // want uncancelled
	return Place(ctx)
}
