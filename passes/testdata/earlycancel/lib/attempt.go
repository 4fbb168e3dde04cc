package lib

import (
	"context"
	"time"
)

// Attempt gives f a minute.
func Attempt[T any](ctx context.Context, f func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return f(ctx)
}
