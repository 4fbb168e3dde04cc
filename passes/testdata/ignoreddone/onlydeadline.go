package ignoreddone

// The Done case returns on a deadline, and forgets that a context can also be cancelled.

import (
	"context"
	"errors"
)

type Quotation struct{ Cents int }

var ErrNoQuotation = errors.New("no quotation in time")

func Price(ctx context.Context, replies <-chan *Quotation) (int, error) {
	var reply *Quotation
	select {
	case reply = <-replies:
	case <-ctx.Done(): // want `leaves only on a deadline.*ignoreddone`
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return 0, ErrNoQuotation
		}
	}
	return reply.Cents, nil
}

func PriceFixed(ctx context.Context, replies <-chan *Quotation) (int, error) {
	var reply *Quotation
	select {
	case reply = <-replies:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return 0, ErrNoQuotation
		}
		return 0, ctx.Err()
	}
	return reply.Cents, nil
}
