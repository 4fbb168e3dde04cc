package uncancelled

// The watcher cancels when the call is finished, but nothing ever says that it is.

import "context"

type Trunk struct{ Closing chan struct{} }

func (l *Trunk) Call(ctx context.Context, send func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	finished := make(chan struct{})
	go func() {
		select {
		case <-finished:
		case <-l.Closing:
		}
		cancel()
	}()
	return send(ctx) // want `not cancelled on this path.*uncancelled`
}

func (l *Trunk) CallFixed(ctx context.Context, send func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	finished := make(chan struct{})
	defer close(finished)
	go func() {
		select {
		case <-finished:
		case <-l.Closing:
		}
		cancel()
	}()
	return send(ctx)
}
