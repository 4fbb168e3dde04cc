package expiredctx

// The ended context tells the callee to take what is ready and stop.

import "context"

func gather(ctx context.Context, in <-chan int) (ready []int) {
	for range len(in) {
		ready = append(ready, <-in)
	}
	select {
	case v := <-in:
		return append(ready, v)
	case <-ctx.Done():
		return ready
	}
}

func Leftovers(ctx context.Context, in <-chan int) ([]int, error) {
	<-ctx.Done()
	return gather(ctx, in), ctx.Err()
}
