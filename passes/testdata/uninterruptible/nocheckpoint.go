package uninterruptible

// An endless loop never looks at the context it was given.

import "context"

func Forward[T any](ctx context.Context, in <-chan T, out func(T)) {
	for { // want `never checks.*uninterruptible`
		out(<-in)
	}
}

func ForwardFixed[T any](ctx context.Context, in <-chan T, out func(T)) {
	for {
		select {
		case v := <-in:
			out(v)
		case <-ctx.Done():
			return
		}
	}
}
