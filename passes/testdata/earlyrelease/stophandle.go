package earlyrelease

// A handle's Stop cancels and releases without joining.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

type Camera struct {
	cancel func()
	ports  *semaphore.Weighted
}

func Record(ctx context.Context, ports *semaphore.Weighted, film func(context.Context)) (*Camera, error) {
	if err := ports.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	go func() { defer cancel(); film(ctx) }()
	return &Camera{cancel, ports}, nil
}

func (c *Camera) Stop() {
	c.cancel()
	c.ports.Release(1) // want `request to stop.*earlyrelease`
}

type CameraFixed struct {
	cancel func()
	ports  *semaphore.Weighted
	done   chan struct{}
}

func RecordFixed(ctx context.Context, ports *semaphore.Weighted, film func(context.Context)) (*CameraFixed, error) {
	if err := ports.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	c := &CameraFixed{cancel, ports, make(chan struct{})}
	go func() { defer close(c.done); defer cancel(); film(ctx) }()
	return c, nil
}

func (c *CameraFixed) Stop() {
	c.cancel()
	<-c.done
	c.ports.Release(1)
}
