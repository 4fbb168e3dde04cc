package abandoned

// The stop channel is closed only when the work has succeeded.

import "context"

func mine(abort <-chan struct{}, found chan<- int, valid func(int) bool) {
	for n := 0; ; n++ {
		select {
		case <-abort:
			return
		default:
		}
		if valid(n) {
			found <- n
			return
		}
	}
}

func SealBlock(ctx context.Context, valid func(int) bool) (int, error) {
	abort, found := make(chan struct{}), make(chan int, 1)
	go mine(abort, found, valid) // want `not told to stop on this path.*abandoned`
	select {
	case n := <-found:
		close(abort)
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func SealBlockFixed(ctx context.Context, valid func(int) bool) (int, error) {
	abort, found := make(chan struct{}), make(chan int, 1)
	defer close(abort)
	go mine(abort, found, valid)
	select {
	case n := <-found:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
