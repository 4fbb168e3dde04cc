package abandoned

// The work is detached on purpose.

import "context"

func Settle(ctx context.Context, commit func(context.Context) error) error {
	done := make(chan error, 1)
	keep := context.WithoutCancel(ctx)
	go func() { done <- commit(keep) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
