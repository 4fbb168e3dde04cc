package fixes

// A bare break gets a label, which is new only if the loop has none.

import "context"

func Sum(ctx context.Context, in <-chan int) int {
	total := 0
	for {
		select {
		case n := <-in:
			total += n
			if n == 0 {
				return total
			}
		case <-ctx.Done(): // want `ignoreddone`
			break
		}
	}
	return total
}

func Labelled(ctx context.Context, in <-chan []int, use func(int)) {
batches:
	for {
		select {
		case batch := <-in:
			for _, n := range batch {
				if n < 0 {
					continue batches
				}
				use(n)
			}
		case <-ctx.Done(): // want `ignoreddone`
			break
		}
	}
}

func LabelTaken(ctx context.Context, loop <-chan int, use func(int)) {
	for {
		select {
		case n := <-loop:
			use(n)
		case <-ctx.Done(): // want `ignoreddone`
			break
		}
	}
}
