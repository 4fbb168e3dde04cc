package right

import "context"

// Ping waits for a probe until ctx ends.
func Ping(ctx context.Context, probe func(context.Context) error) error {
	done := make(chan error, 1) // room for a result that nobody wants
	go func() {
		done <- probe(ctx)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
