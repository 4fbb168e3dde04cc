package sharedcancel

// The shared work is cancelled only when its last user leaves.

import (
	"context"
	"sync"
)

type Tuner struct {
	mu     sync.Mutex
	users  int
	cancel context.CancelFunc
}

func (t *Tuner) Listen(ctx context.Context, receive func(context.Context)) {
	t.mu.Lock()
	if t.users++; t.users == 1 {
		var shared context.Context
		shared, t.cancel = context.WithCancel(context.Background())
		go receive(shared)
	}
	t.mu.Unlock()
	<-ctx.Done()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.users--; t.users == 0 {
		t.cancel()
	}
}
