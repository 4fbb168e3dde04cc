package guards

import (
	"context"
	"sync"
)

type link struct {
	down chan struct{}
	err  error
}

type Uplink struct{ current *link }

// Each caller puts a link of its own in place, so nobody joins another's.
func (u *Uplink) Connect(ctx context.Context, serve func(context.Context) error, spare *link, onDown func()) {
	l := &link{down: make(chan struct{})}
	u.current = l
	watched := l
	if spare != nil {
		watched = spare
	}
	go func(w *link) { <-w.down; onDown() }(watched)
	l.err = serve(ctx)
	close(l.down)
}

type Runner struct {
	once sync.Once
}

// The caller of a Start means its context to govern the loop.
func (r *Runner) Start(ctx context.Context, ticks <-chan int) {
	r.once.Do(func() {
		go func() {
			for {
				select {
				case <-ticks:
				case <-ctx.Done():
					return
				}
			}
		}()
	})
}
