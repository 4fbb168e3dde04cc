package stillinuse

// The goroutine assigns the named result that the expiry path also sets.

import "context"

func Save(ctx context.Context, store func(context.Context) error) (err error) {
	done := make(chan struct{})
	go func() { defer close(done); err = store(ctx) }()
	select {
	case <-done:
	case <-ctx.Done():
		err = ctx.Err() // want `is used while.*stillinuse`
	}
	return
}

func SaveFixed(ctx context.Context, store func(context.Context) error) (err error) {
	done := make(chan error, 1)
	go func() { done <- store(ctx) }()
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return
}
