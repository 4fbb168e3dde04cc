package variants

import (
	"context"
)

func CloseIsDeferredTooLong(ctx context.Context, job func()) error {
	stop, done := make(chan struct{}), make(chan struct{})
	defer close(stop)
	go func() {
		defer close(done)
		job()
		<-stop
	}()
	select {
	case <-done:
	case <-ctx.Done():
		<-done // want `cannot notice.*latewait`
	}
	return ctx.Err()
}
