package guards

// A part is judged with what its host gives it, and not again on its own.

import "context"

func HostNeverAsksForTheWait(ctx context.Context, flush func()) { flushAtEnd(ctx, flush, false) }

func flushAtEnd(ctx context.Context, flush func(), wait bool) {
	if wait {
		ctx.Done()
	}
	flush()
}
