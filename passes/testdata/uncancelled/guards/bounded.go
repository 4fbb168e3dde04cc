package guards

import (
	"context"
	"sync"
)

type lane struct{ stop context.CancelFunc }

type Road struct {
	mu    sync.Mutex
	lanes []lane
}

// Each index is a place of its own, so the store need not replace anything.
func (r *Road) Open(ctx context.Context, i int, drive func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lanes[i].stop = cancel
	go drive(ctx)
}

func (r *Road) Close() {
	for _, l := range r.lanes {
		l.stop()
	}
}
