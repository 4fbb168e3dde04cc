package guards

// The work cancels its own context, or can end only because that is cancelled.

import (
	"context"
	"time"
)

type Ticker struct {
	stop context.CancelFunc
	done chan struct{}
}

func StartTicker(ctx context.Context, tick func()) *Ticker {
	ctx, cancel := context.WithCancel(ctx)
	t := &Ticker{cancel, make(chan struct{})}
	go func() {
		defer close(t.done)
		for {
			select {
			case <-time.After(time.Second):
				tick()
			case <-ctx.Done():
				return
			}
		}
	}()
	return t
}

func (t *Ticker) Stop() { t.stop() }

func (t *Ticker) Wait() { <-t.done }

type Election struct{ resign context.CancelFunc }

func (e *Election) Follow(ctx context.Context, leaders <-chan string, follow func(context.Context, string)) {
	for leader := range leaders {
		if e.resign != nil {
			e.resign()
		}
		term, cancel := context.WithCancel(ctx)
		e.resign = cancel
		go follow(term, leader)
	}
}

func (e *Election) Close() { e.resign() }

type Refresher struct {
	stop    context.CancelFunc
	Refresh func(context.Context)
}

func (r *Refresher) Start() {
	ctx, cancel := context.WithCancel(context.Background())
	r.stop = cancel
	go r.Refresh(ctx)
}

func (r *Refresher) Stop() { r.stop() }
