package timeouterr

// The callee returns its own type of error in place of the context's.

import (
	"context"
	"errors"
)

type gaveUpError struct{ after int }

func (e *gaveUpError) Error() string { return "gave up" }

func takeTicket(ctx context.Context, tickets <-chan int) error {
	select {
	case <-tickets:
		return nil
	case <-ctx.Done():
		return &gaveUpError{1}
	}
}

func TicketTimedOut(ctx context.Context, tickets <-chan int) bool {
	return errors.Is(takeTicket(ctx, tickets), context.DeadlineExceeded) // want `no Unwrap method.*timeouterr`
}

func TicketTimedOutFixed(ctx context.Context, tickets <-chan int) bool {
	return takeTicket(ctx, tickets) != nil && errors.Is(ctx.Err(), context.DeadlineExceeded)
}
