package earlyrelease

// The counter bounds the callers, and the semaphore bounds the work.

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

type Plotter struct {
	MaxCallers int32
	Pens       *semaphore.Weighted
	callers    atomic.Int32
}

func (p *Plotter) Plot(ctx context.Context, job func(context.Context) error) error {
	defer p.callers.Add(-1)
	if p.callers.Add(1) > p.MaxCallers {
		return errors.New("too many callers")
	}
	if err := p.Pens.Acquire(ctx, 1); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() {
		defer p.Pens.Release(1)
		done <- job(ctx)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
