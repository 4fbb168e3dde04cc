package right

import "context"

// Limit runs work, at most cap(slots) at a time.
func Limit(ctx context.Context, slots chan struct{}, work func(context.Context) error) error {
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	done := make(chan error, 1)
	go func() {
		defer func() { <-slots }() // when the work ends
		done <- work(ctx)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
