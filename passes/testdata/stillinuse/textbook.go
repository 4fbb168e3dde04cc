package stillinuse

// The timeout branch reads a result that the goroutine still writes.

import "context"

func Count(ctx context.Context, count func() int) (int, error) {
	var n int
	done := make(chan struct{})
	go func() { n = count(); close(done) }()
	select {
	case <-done:
		return n, nil
	case <-ctx.Done():
		return n, ctx.Err() // want `is used while.*stillinuse`
	}
}

func CountFixed(ctx context.Context, count func() int) (int, error) {
	var n int
	done := make(chan struct{})
	go func() { n = count(); close(done) }()
	select {
	case <-done:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
