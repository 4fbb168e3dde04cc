package ignoreddone

// An empty Done case is followed by a check in a helper at the top of the loop.

import (
	"context"
	"time"
)

func ended(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return true
	default:
		return false
	}
}

func Sweep(ctx context.Context, sweep func()) {
	for {
		if ended(ctx) {
			return
		}
		sweep()
		select {
		case <-ctx.Done():
		case <-time.After(time.Minute):
		}
	}
}
