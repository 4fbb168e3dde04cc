package guards

import (
	"context"
	"sync"
)

// The channel is made once, and a later call takes what this one left.
type Warmup struct {
	once  sync.Once
	ready chan error
}

func (w *Warmup) Await(ctx context.Context, load func() error) error {
	w.once.Do(func() {
		w.ready = make(chan error)
		go func() { w.ready <- load(); close(w.ready) }()
	})
	select {
	case err := <-w.ready:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
