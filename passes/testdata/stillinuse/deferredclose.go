package stillinuse

// The waiter closes the channel that the work will send on.

import "context"

func Weigh(ctx context.Context, scale func() int) (int, error) {
	grams := make(chan int, 1)
	defer close(grams) // want `is closed while.*stillinuse`
	go func() { grams <- scale() }()
	select {
	case g := <-grams:
		return g, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func WeighFixed(ctx context.Context, scale func() int) (int, error) {
	grams := make(chan int, 1)
	go func() { defer close(grams); grams <- scale() }()
	select {
	case g := <-grams:
		return g, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
