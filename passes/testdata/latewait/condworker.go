package latewait

// The worker looks at its context only when something wakes it.

import (
	"context"
	"sync"
)

type Letterbox struct {
	ready *sync.Cond
	items []string
}

func (b *Letterbox) await(ctx context.Context, done chan<- struct{}) {
	defer close(done)
	b.ready.L.Lock()
	defer b.ready.L.Unlock()
	for len(b.items) == 0 && ctx.Err() == nil {
		b.ready.Wait()
	}
}

func (b *Letterbox) Await(ctx context.Context) {
	done := make(chan struct{})
	go b.await(ctx, done)
	select {
	case <-done:
	case <-ctx.Done():
		<-done // want `cannot notice.*latewait`
	}
}

func (b *Letterbox) AwaitFixed(ctx context.Context) {
	done := make(chan struct{})
	go b.await(ctx, done)
	select {
	case <-done:
	case <-ctx.Done():
		b.ready.L.Lock()
		b.ready.Broadcast()
		b.ready.L.Unlock()
		<-done
	}
}
