package guards

// A count that is only compared in order to panic limits nothing.

import (
	"context"
	"sync/atomic"
)

type Tracker struct{ active atomic.Int64 }

func (t *Tracker) AssertsItsCount(ctx context.Context, work func() error) error {
	if t.active.Add(1) > 1<<40 {
		panic("the count has overflowed")
	}
	defer t.active.Add(-1)
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
