package wrong

import "context"

// Limit runs work, at most cap(slots) at a time.
func Limit(ctx context.Context, slots chan struct{}, work func(context.Context) error) error {
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-slots }() // when the wait ends, not the work
	done := make(chan error, 1)
	go func() {
		done <- work(ctx)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
