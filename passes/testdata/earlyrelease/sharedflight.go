package earlyrelease

// The caller stops waiting for a shared call, which runs on without a permit.

import (
	"context"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
)

type Thumbnails struct {
	Slots   *semaphore.Weighted
	Render  func(name string) (any, error)
	flights singleflight.Group
}

func (t *Thumbnails) Get(ctx context.Context, name string) (any, error) {
	if err := t.Slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.Slots.Release(1) // want `while the work still runs.*earlyrelease`
	select {
	case result := <-t.flights.DoChan(name, func() (any, error) { return t.Render(name) }):
		return result.Val, result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *Thumbnails) GetFixed(ctx context.Context, name string) (any, error) {
	render := func() (any, error) {
		if err := t.Slots.Acquire(context.Background(), 1); err != nil {
			return nil, err
		}
		defer t.Slots.Release(1)
		return t.Render(name)
	}
	select {
	case result := <-t.flights.DoChan(name, render):
		return result.Val, result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
