package stucksend

// Two goroutines that another package starts share one place in the buffer.

import (
	"context"

	"example.com/shapes/stucksend/lib"
)

func SyncBoth(ctx context.Context, primary, standby func() error) (errs []error) {
	acks := make(chan error, 1)
	lib.Background(acks, primary) // want `stucksend`
	lib.Background(acks, standby) // want `a send inside lib.Background blocks.*stucksend`
	for range 2 {
		select {
		case err := <-acks:
			errs = append(errs, err)
		case <-ctx.Done():
			return append(errs, ctx.Err())
		}
	}
	return errs
}

func SyncBothFixed(ctx context.Context, primary, standby func() error) (errs []error) {
	acks := make(chan error, 2)
	lib.Background(acks, primary)
	lib.Background(acks, standby)
	for range 2 {
		select {
		case err := <-acks:
			errs = append(errs, err)
		case <-ctx.Done():
			return append(errs, ctx.Err())
		}
	}
	return errs
}
