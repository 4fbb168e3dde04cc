package programs

import (
	"context"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
)

func GroupContextAfterWait(ctx context.Context, fetch, save func(context.Context) error) error {
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error { return fetch(ctx) })
	if err := g.Wait(); err != nil {
		return err
	}
	return save(ctx) // want `expiredctx`
}

func ParentContextAfterWait(ctx context.Context, fetch, save func(context.Context) error) error {
	g, inner := errgroup.WithContext(ctx)
	g.Go(func() error { return fetch(inner) })
	if err := g.Wait(); err != nil {
		return err
	}
	return save(ctx)
}

func TryGoIgnored(g *errgroup.Group, sem *semaphore.Weighted, job func() error) {
	if sem.TryAcquire(1) {
		g.TryGo(func() error { defer sem.Release(1); return job() }) // want `neverstarted`
	}
}

func AcquireUnchecked(ctx context.Context, sem *semaphore.Weighted, job func()) {
	_ = sem.Acquire(ctx, 1) // want `ignoreddone`
	defer sem.Release(1)
	job()
}

func AcquireErrorIsBare(ctx context.Context, sem *semaphore.Weighted) (late bool) {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err == context.DeadlineExceeded
	}
	sem.Release(1)
	return false
}

func FlightOnCallersContext(ctx context.Context, g *singleflight.Group, load func(context.Context) (any, error)) (any, error) {
	v, err, _ := g.Do("key", func() (any, error) {
		return load(ctx) // want `sharedcancel`
	})
	return v, err
}

func FlightDetached(ctx context.Context, g *singleflight.Group, load func(context.Context) (any, error)) (any, error) {
	shared := g.DoChan("key", func() (any, error) { return load(context.WithoutCancel(ctx)) })
	select {
	case r := <-shared:
		return r.Val, r.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
