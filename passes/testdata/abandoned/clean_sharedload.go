package abandoned

// The work on Background is shared between callers.

import (
	"context"
	"sync"
)

type Atlas struct {
	once  sync.Once
	ready chan struct{}
	err   error
}

func (a *Atlas) Ready(ctx context.Context, load func(context.Context) error) error {
	a.once.Do(func() {
		a.ready = make(chan struct{})
		go func() { defer close(a.ready); a.err = load(context.Background()) }()
	})
	select {
	case <-a.ready:
		return a.err
	case <-ctx.Done():
		return ctx.Err()
	}
}
