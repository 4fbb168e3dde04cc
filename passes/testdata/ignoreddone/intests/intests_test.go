package intests

// These are mistakes in a test too, so they need no -strict.

import "context"

func spins(ctx context.Context, in <-chan int) {
	for {
		select {
		case <-in:
		case <-ctx.Done(): // want `spins.*ignoreddone`
		}
	}
}

func defersDone(ctx context.Context, job func(context.Context)) {
	defer ctx.Done() // want `only returns a channel.*ignoreddone`
	job(ctx)
}
