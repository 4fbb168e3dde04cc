package earlycancel

// The iterator does its work after the function that made it has returned.

import (
	"context"
	"iter"
	"time"
)

func Names(parent context.Context, next func(context.Context) (string, error)) iter.Seq2[string, error] {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	defer cancel() // want `the returned function.*earlycancel`
	return func(yield func(string, error) bool) {
		for {
			if name, err := next(ctx); !yield(name, err) || err != nil {
				return
			}
		}
	}
}

func NamesFixed(parent context.Context, next func(context.Context) (string, error)) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		ctx, cancel := context.WithTimeout(parent, time.Minute)
		defer cancel()
		for {
			if name, err := next(ctx); !yield(name, err) || err != nil {
				return
			}
		}
	}
}
