package lib

// A home-made limiter and a generic wait that can leave early.

import "context"

type Limiter struct{ slots chan struct{} }

func NewLimiter(n int) *Limiter { return &Limiter{make(chan struct{}, n)} }

// Take waits for a slot and returns the function that frees it.

func (l *Limiter) Take(ctx context.Context) (func(), error) {
	select {
	case l.slots <- struct{}{}:
		return func() { <-l.slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Race runs f on a goroutine and waits for it until ctx ends.

func Race[T any](ctx context.Context, f func() T) (T, error) {
	out := make(chan T, 1)
	go func() { out <- f() }()
	select {
	case v := <-out:
		return v, nil
	case <-ctx.Done():
		var zero T
		return zero, ctx.Err()
	}
}
