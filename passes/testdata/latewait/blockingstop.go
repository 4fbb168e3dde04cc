package latewait

// The stop request is a blocking send to a goroutine that may have finished.

import "context"

func Dig(ctx context.Context, shovel func() bool) error {
	stop, done := make(chan struct{}), make(chan struct{})
	go dig(stop, done, shovel)
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		stop <- struct{}{} // want `ended already.*latewait`
		return ctx.Err()
	}
}

func DigFixed(ctx context.Context, shovel func() bool) error {
	stop, done := make(chan struct{}), make(chan struct{})
	go dig(stop, done, shovel)
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		close(stop)
		return ctx.Err()
	}
}

func dig(stop <-chan struct{}, done chan<- struct{}, shovel func() bool) {
	defer close(done)
	for shovel() {
		select {
		case <-stop:
			return
		default:
		}
	}
}
