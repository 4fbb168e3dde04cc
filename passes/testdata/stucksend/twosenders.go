package stucksend

// Two goroutines share a buffer of one.

import (
	"context"
	"errors"
)

func Both(ctx context.Context, left, right func(context.Context) error) error {
	errs := make(chan error, 1)
	go func() { errs <- left(ctx) }()  // want `receiver has left.*stucksend`
	go func() { errs <- right(ctx) }() // want `receiver has left.*stucksend`
	select {
	case err := <-errs:
		return errors.Join(err, <-errs)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func BothFixed(ctx context.Context, left, right func(context.Context) error) error {
	errs := make(chan error, 2)
	go func() { errs <- left(ctx) }()
	go func() { errs <- right(ctx) }()
	select {
	case err := <-errs:
		return errors.Join(err, <-errs)
	case <-ctx.Done():
		return ctx.Err()
	}
}
