package stucksend

// A buffer only puts off the block of a producer whose input has no bound.

import "context"

func CountLines(ctx context.Context, text []string) (int, error) {
	lines := make(chan string, 16)
	go func() {
		defer close(lines)
		for _, line := range text {
			lines <- line // want `blocks for ever.*stucksend`
		}
	}()
	for n := 0; ; n++ {
		select {
		case _, ok := <-lines:
			if !ok {
				return n, nil
			}
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

func CountLinesFixed(ctx context.Context, text []string) (int, error) {
	lines := make(chan string, len(text))
	go func() {
		defer close(lines)
		for _, line := range text {
			lines <- line
		}
	}()
	for n := 0; ; n++ {
		select {
		case _, ok := <-lines:
			if !ok {
				return n, nil
			}
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}
