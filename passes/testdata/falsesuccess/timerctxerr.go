package falsesuccess

// The timer's branch returns the Err of a context that is still live.

import (
	"context"
	"time"
)

func Lock(ctx context.Context, granted <-chan uint64) (uint64, error) {
	select {
	case fence := <-granted:
		return fence, nil
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return 0, ctx.Err() // want `may still be live.*falsesuccess`
}

func LockFixed(ctx context.Context, granted <-chan uint64) (uint64, error) {
	select {
	case fence := <-granted:
		return fence, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-time.After(time.Second):
		return 0, context.DeadlineExceeded
	}
}
