package lib

import (
	"context"
	"sync"
)

// A Table lists running work, so that it can be aborted.
type Table struct {
	mu      sync.Mutex
	cancels map[string]context.CancelFunc
}

func (t *Table) Add(id string, cancel context.CancelFunc) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cancels[id] = cancel
}

func (t *Table) Remove(id string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.cancels, id)
}

func (t *Table) Abort(id string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if cancel := t.cancels[id]; cancel != nil {
		cancel()
	}
	delete(t.cancels, id)
}

// Enter lists a new context, and gives the function that ends it.
func (t *Table) Enter(ctx context.Context, id string) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	t.Add(id, cancel)
	return ctx, func() {
		cancel()
		t.Remove(id)
	}
}
