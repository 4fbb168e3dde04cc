package guards

import "context"

// The check swaps the context, so the call after it is not the work that it guards.
func FlushEvenIfLate(ctx context.Context, flush func(context.Context) error) error {
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx)
	}
	return flush(ctx)
}

// The case leaves a flag, which is read further on.
func ScoresUntilCancelled(ctx context.Context, next func() int, score func(int)) {
	for {
		cancelled := false
		select {
		case <-ctx.Done():
			cancelled = true
		default:
		}
		id := next()
		if id < 0 || cancelled {
			return
		}
		score(id)
	}
}
