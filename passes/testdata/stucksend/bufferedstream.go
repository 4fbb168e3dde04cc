package stucksend

// Of the sends of a stream that has a buffer, only those that are sure to be frequent find it full.

import "context"

func SumSizes(ctx context.Context, words []string) (sum int, err error) {
	sizes := make(chan int, 8)
	go func() {
		defer close(sizes)
		for _, word := range words {
			if word == "" {
				sizes <- -1
				return
			}
			sizes <- len(word) // want `blocks for ever.*stucksend`
		}
	}()
	for {
		select {
		case size, ok := <-sizes:
			if !ok {
				return sum, nil
			}
			sum += size
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

func SumMarks(ctx context.Context, text []byte) (sum int, err error) {
	marks := make(chan int, 8)
	go func() {
		defer close(marks)
		for _, c := range text {
			switch c {
			case '.':
				marks <- 1
			case ',':
				marks <- 2
			case ';':
				marks <- 3
			case '!':
				marks <- 4
			}
		}
	}()
	for {
		select {
		case mark, ok := <-marks:
			if !ok {
				return sum, nil
			}
			sum += mark
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}
