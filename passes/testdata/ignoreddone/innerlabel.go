package ignoreddone

// A labelled break ends the inner loop, and the outer one enters it again.

import "context"

func Batch(ctx context.Context, in <-chan int, flush func([]int)) {
	for {
		var got []int
	fill:
		for len(got) < 64 {
			select {
			case v := <-in:
				got = append(got, v)
			case <-ctx.Done(): // want `spins.*ignoreddone`
				break fill
			}
		}
		flush(got)
	}
}

func BatchFixed(ctx context.Context, in <-chan int, flush func([]int)) {
	for ctx.Err() == nil {
		var got []int
	fill:
		for len(got) < 64 {
			select {
			case v := <-in:
				got = append(got, v)
			case <-ctx.Done():
				break fill
			}
		}
		flush(got)
	}
}
