package neverstarted

// The cleanup is in a task that the executor skips once its context has ended.

import (
	"context"
	"sync"

	"example.com/shapes/neverstarted/lib"
)

func ResizeAll(ctx context.Context, e *lib.Executor, pictures []string, resize func(string)) {
	var wg sync.WaitGroup
	for _, p := range pictures {
		wg.Add(1)
		e.Run(ctx, func() { // want `skips a task.*neverstarted`
			defer wg.Done()
			resize(p)
		})
	}
	wg.Wait()
}

func ResizeAllFixed(ctx context.Context, e *lib.Executor, pictures []string, resize func(string)) {
	var wg sync.WaitGroup
	for _, p := range pictures {
		wg.Add(1)
		e.Run(context.WithoutCancel(ctx), func() {
			defer wg.Done()
			if ctx.Err() == nil {
				resize(p)
			}
		})
	}
	wg.Wait()
}
