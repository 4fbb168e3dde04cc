package ignoreddone

// The loop has a way out, but none that the end of the context takes.

import (
	"context"
	"time"
)

func doze(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func Announce(ctx context.Context, announce func() error) error {
	for {
		if err := announce(); err != nil {
			return err
		}
		doze(ctx, time.Minute) // want `ignoreddone`
	}
}

func AnnounceFixed(ctx context.Context, announce func() error) error {
	for {
		if err := announce(); err != nil {
			return err
		}
		if !doze(ctx, time.Minute) {
			return ctx.Err()
		}
	}
}
