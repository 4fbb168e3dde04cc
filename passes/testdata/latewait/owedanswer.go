package latewait

// The work gives up on cancellation, and never sends what its caller waits for.

import "context"

func NextOffset(ctx context.Context, commits <-chan int64) int64 {
	next := make(chan int64, 1)
	go func() {
		select {
		case offset := <-commits:
			next <- offset + 1
		case <-ctx.Done():
		}
	}()
	return <-next // want `without answering.*latewait`
}

func NextOffsetFixed(ctx context.Context, commits <-chan int64) (int64, bool) {
	next := make(chan int64, 1)
	go func() {
		defer close(next)
		select {
		case offset := <-commits:
			next <- offset + 1
		case <-ctx.Done():
		}
	}()
	offset, ok := <-next
	return offset, ok
}
