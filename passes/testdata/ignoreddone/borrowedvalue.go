package ignoreddone

// A value that was never borrowed is put in the pool.

import (
	"context"
	"log"
)

type Lender[T any] struct{ free chan T }

func (l *Lender[T]) With(ctx context.Context, use func(T)) {
	var v T
	select {
	case v = <-l.free:
	case <-ctx.Done(): // want `gives it back all the same.*ignoreddone`
		log.Print("gave up")
	}
	defer func() { l.free <- v }()
	use(v)
}

func (l *Lender[T]) WithFixed(ctx context.Context, use func(T)) {
	var v T
	select {
	case v = <-l.free:
	case <-ctx.Done():
		return
	}
	defer func() { l.free <- v }()
	use(v)
}
