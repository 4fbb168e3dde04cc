package lib

// Producers with and without a way out.

func Stream[T any](items []T) <-chan T {
	out := make(chan T)
	go func() {
		defer close(out)
		for _, it := range items {
			out <- it
		}
	}()
	return out
}

// Loaded returns a closed channel that already holds every item.

func Loaded[T any](items []T) <-chan T {
	out := make(chan T, len(items))
	for _, it := range items {
		out <- it
	}
	close(out)
	return out
}
