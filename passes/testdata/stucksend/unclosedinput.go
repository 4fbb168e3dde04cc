package stucksend

// The expiry path skips the close that releases the receiver.

import "context"

func Spool(ctx context.Context, pages []string, show func(string)) error {
	in := make(chan string)
	go func() {
		for p := range in { // want `sender has left.*stucksend`
			show(p)
		}
	}()
	for _, p := range pages {
		select {
		case in <- p:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	close(in)
	return nil
}

func SpoolFixed(ctx context.Context, pages []string, show func(string)) error {
	in := make(chan string)
	defer close(in)
	go func() {
		for p := range in {
			show(p)
		}
	}()
	for _, p := range pages {
		select {
		case in <- p:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
