package wrong

import "context"

// Consume handles jobs until they run out or ctx ends.
func Consume(ctx context.Context, jobs <-chan string, handle func(string)) {
	for {
		select {
		case <-ctx.Done():
			break // leaves the select, not the loop
		case job, ok := <-jobs:
			if !ok {
				return
			}
			handle(job)
		}
	}
}
