package guards

import (
	"context"
	"sync"
)

type Health struct {
	mu      sync.Mutex
	checked bool
	Load    int
	LastErr error
}

// The error is kept as a record, and is not the answer to later calls.
func (h *Health) CheckOnce(ctx context.Context, measure func(context.Context) (int, error)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.checked {
		return
	}
	h.Load, h.LastErr = measure(ctx)
	h.checked = true
}
