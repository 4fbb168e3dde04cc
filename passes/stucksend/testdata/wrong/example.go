package wrong

import "context"

// Ping waits for a probe until ctx ends.
func Ping(ctx context.Context, probe func(context.Context) error) error {
	done := make(chan error)
	go func() {
		done <- probe(ctx) // once Ping has returned, nobody receives
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
