package stillinuse

// Progress is read after the expiry under the writer's lock.

import (
	"context"
	"sync"

	"example.com/shapes/stillinuse/lib"
)

func Progress(ctx context.Context, steps []func(context.Context)) (int, error) {
	var mu sync.Mutex
	finished := 0
	err := lib.Await(ctx, func() error {
		for _, step := range steps {
			if err := ctx.Err(); err != nil {
				return err
			}
			step(ctx)
			mu.Lock()
			finished++
			mu.Unlock()
		}
		return nil
	})
	mu.Lock()
	defer mu.Unlock()
	return finished, err
}
