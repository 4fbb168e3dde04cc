package latewait

// A deferred Wait joins work that was given no context.

import (
	"context"
	"sync"
)

func Checksum(ctx context.Context, sum func() uint32) (uint32, error) {
	var wg sync.WaitGroup
	defer wg.Wait() // want `nothing has told.*latewait`
	out := make(chan uint32, 1)
	wg.Go(func() { out <- sum() })
	select {
	case v := <-out:
		return v, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func ChecksumFixed(ctx context.Context, sum func(context.Context) uint32) (uint32, error) {
	var wg sync.WaitGroup
	defer wg.Wait()
	out := make(chan uint32, 1)
	wg.Go(func() { out <- sum(ctx) })
	select {
	case v := <-out:
		return v, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
