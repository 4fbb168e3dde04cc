package latewait

// The send after the expiry is the only one into a buffer of one.

import "context"

func Watch(ctx context.Context, ready <-chan struct{}) <-chan error {
	out := make(chan error, 1)
	go func() {
		select {
		case <-ready:
			out <- nil
		case <-ctx.Done():
			out <- ctx.Err()
		}
	}()
	return out
}
