package orders

import (
	"context"
	"time"
)

func placeInTime(ctx context.Context) error {
	limited, _ := context.WithTimeout(ctx, time.Minute) // want uncancelled
	return Place(limited)
}
