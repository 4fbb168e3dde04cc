package uncancelled

// The watcher cancels only if the other signal comes, and waits for the context if not.

import "context"

func UntilQuit(ctx context.Context, quit <-chan struct{}, job func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-quit:
			cancel()
		case <-ctx.Done():
		}
	}()
	return job(ctx) // want `uncancelled`
}

func UntilQuitFixed(ctx context.Context, quit <-chan struct{}, job func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-quit:
			cancel()
		case <-ctx.Done():
		}
	}()
	return job(ctx)
}
