package neverstarted

// A permit is lost when TryGo refuses the task.

import (
	"context"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func Prefetch(ctx context.Context, g *errgroup.Group, mem *semaphore.Weighted, size int64, load func() error) error {
	if err := mem.Acquire(ctx, size); err != nil {
		return err
	}
	g.TryGo(func() error { // want `never released.*neverstarted`
		defer mem.Release(size)
		return load()
	})
	return nil
}

func PrefetchFixed(ctx context.Context, g *errgroup.Group, mem *semaphore.Weighted, size int64, load func() error) error {
	if err := mem.Acquire(ctx, size); err != nil {
		return err
	}
	started := g.TryGo(func() error { defer mem.Release(size); return load() })
	if !started {
		mem.Release(size)
	}
	return nil
}
