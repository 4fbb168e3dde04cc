package guards

import "context"

// The worker writes only once the waiter has taken its message, and then the waiter stays.
func AsksBeforeWriting(ctx context.Context, count func() int) (n int, err error) {
	asking, done := make(chan struct{}), make(chan struct{})
	go func() {
		rows := count()
		select {
		case asking <- struct{}{}:
			n = rows
			close(done)
		case <-ctx.Done():
		}
	}()
	select {
	case <-asking:
		<-done
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
