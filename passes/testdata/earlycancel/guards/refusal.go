package guards

// An ended context, with its cause, is how the hook refuses.

import (
	"context"
	"fmt"
)

func RefusesWithCause(ctx context.Context, used func() int) context.Context {
	if used() < 100 {
		return ctx
	}
	ctx, cancel := context.WithCancelCause(ctx)
	cancel(fmt.Errorf("%d calls are too many", used()))
	return ctx
}
