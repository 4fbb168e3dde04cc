package timeouterr

// The callee's own type of error hides the context's.

import (
	"context"
	"errors"
)

type turnError struct{ cause error }

func (e *turnError) Error() string { return "no turn: " + e.cause.Error() }

func takeTurn(ctx context.Context, turns <-chan int) error {
	select {
	case <-turns:
		return nil
	case <-ctx.Done():
		return &turnError{ctx.Err()}
	}
}

func ShouldRequeue(ctx context.Context, turns <-chan int) bool {
	return errors.Is(takeTurn(ctx, turns), context.Canceled) // want `no Unwrap method.*timeouterr`
}

type turnErrorFixed struct{ cause error }

func (e *turnErrorFixed) Error() string { return "no turn: " + e.cause.Error() }

func (e *turnErrorFixed) Unwrap() error { return e.cause }

func takeTurnFixed(ctx context.Context, turns <-chan int) error {
	select {
	case <-turns:
		return nil
	case <-ctx.Done():
		return &turnErrorFixed{ctx.Err()}
	}
}

func ShouldRequeueFixed(ctx context.Context, turns <-chan int) bool {
	return errors.Is(takeTurnFixed(ctx, turns), context.Canceled)
}
