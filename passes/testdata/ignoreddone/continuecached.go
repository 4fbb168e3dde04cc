package ignoreddone

// A Done channel kept in a variable leads to a continue.

import "context"

func Tally[K comparable](ctx context.Context, votes <-chan K, counts map[K]int) error {
	done := ctx.Done()
	for {
		select {
		case <-done: // want `spins.*ignoreddone`
			continue
		case k, ok := <-votes:
			if !ok {
				return nil
			}
			counts[k]++
		}
	}
}

func TallyFixed[K comparable](ctx context.Context, votes <-chan K, counts map[K]int) error {
	done := ctx.Done()
	for {
		select {
		case <-done:
			return ctx.Err()
		case k, ok := <-votes:
			if !ok {
				return nil
			}
			counts[k]++
		}
	}
}
