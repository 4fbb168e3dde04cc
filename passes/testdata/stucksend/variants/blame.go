package variants

// Of several sends, those are reported that can find no room.

import "context"

func NoBufferStopsEither(ctx context.Context, first, second func() error) error {
	done := make(chan error)
	go func() {
		done <- first()  // want `receiver has left.*stucksend`
		done <- second() // want `receiver has left.*stucksend`
	}()
	for range 2 {
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func FailureFillsTheBuffer(ctx context.Context, job func() error) error {
	done := make(chan error, 1)
	go func() {
		if err := job(); err != nil {
			done <- err
		}
		done <- nil // want `receiver has left.*stucksend`
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
