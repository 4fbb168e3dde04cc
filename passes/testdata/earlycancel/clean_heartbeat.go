package earlycancel

// The cancel is the intended stop of a goroutine that loops until Done.

import (
	"context"
	"time"
)

func WithHeartbeat(ctx context.Context, beat func(context.Context), work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for {
			select {
			case <-time.After(time.Second):
				beat(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	return work(ctx)
}
