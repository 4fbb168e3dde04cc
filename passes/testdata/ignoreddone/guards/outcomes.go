package guards

import (
	"context"
	"sync"
	"time"
)

func slept(ctx context.Context) bool {
	select {
	case <-time.After(time.Second):
		return true
	case <-ctx.Done():
		return false
	}
}

// The verdict is read, and the work is told of it.
func VerdictIsPassedOn(ctx context.Context, flush func(timely bool)) {
	flush(slept(ctx))
}

// A broadcast closes its channel and makes another, so it does not stay ready.
type Bell struct {
	mu   sync.Mutex
	rung chan struct{}
}

func (b *Bell) Ring() {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.rung)
	b.rung = make(chan struct{})
}

func (b *Bell) Follow(in <-chan int, use func(int)) {
	for {
		select {
		case <-b.rung:
		case v := <-in:
			use(v)
		}
	}
}
