package fixes

// The channel gets room for the one result.

import "context"

func Ask(ctx context.Context, answer func(context.Context) int) (int, error) {
	result := make(chan int)
	go func() {
		result <- answer(ctx) // want `stucksend`
	}()
	select {
	case n := <-result:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
