package right

import "context"

// Consume handles jobs until they run out or ctx ends.
func Consume(ctx context.Context, jobs <-chan string, handle func(string)) {
	for {
		select {
		case <-ctx.Done():
			return // leaves the loop too
		case job, ok := <-jobs:
			if !ok {
				return
			}
			handle(job)
		}
	}
}
