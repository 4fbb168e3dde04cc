package guards

import "context"

// The check swaps the context, so the call after it is not the work that it guards.
func FlushEvenIfLate(ctx context.Context, flush func(context.Context) error) error {
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx)
	}
	return flush(ctx)
}
