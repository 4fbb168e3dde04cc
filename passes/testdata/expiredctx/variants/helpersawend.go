package variants

// It makes no difference that a helper is what sees the context end.

import "context"

func tickOrEnd(ctx context.Context, ticks <-chan int) (ended bool) {
	select {
	case <-ctx.Done():
		return true
	case <-ticks:
		return false
	}
}

func SaysByeAfterHelperSawEnd(ctx context.Context, ticks <-chan int, out chan<- string) error {
	if !tickOrEnd(ctx, ticks) {
		return nil
	}
	return enqueue(ctx, out, "bye") // want `already ended.*expiredctx`
}
