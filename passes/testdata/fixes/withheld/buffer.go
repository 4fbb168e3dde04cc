package withheld

import "context"

// Room for one value is not enough.
func ManyResults(ctx context.Context, names []string, size func(string) int) (int, error) {
	sizes := make(chan int)
	for _, name := range names {
		go func() { sizes <- size(name) }() // want `receiver has left.*stucksend`
	}
	total := 0
	for range names {
		select {
		case n := <-sizes:
			total += n
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
	return total, nil
}

// The size may be shared with other channels.
func SizeIsGiven(ctx context.Context, compute func() int) (int, error) {
	const backlog = 0
	result := make(chan int, backlog)
	go func() { result <- compute() }() // want `receiver has left.*stucksend`
	select {
	case n := <-result:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
