package orders

import "context"

// Track joins work that it has told to stop, which only strict mode reports.
func Track(ctx context.Context) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		<-ctx.Done()
	}()
	select {
	case <-done:
	case <-ctx.Done():
		<-done
	}
}
