package ignoreddone

// The dropped errors belong to waits on contexts that cannot end.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

var presses = semaphore.NewWeighted(2)

func Press(run func()) {
	_ = presses.Acquire(context.Background(), 1)
	defer presses.Release(1)
	run()
}

func Emboss(ctx context.Context, run func()) {
	_ = presses.Acquire(context.WithoutCancel(ctx), 1)
	defer presses.Release(1)
	run()
}
