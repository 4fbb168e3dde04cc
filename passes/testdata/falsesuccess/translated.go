package falsesuccess

// The error of a context is translated before it is returned.

import (
	"context"
	"errors"
	"time"
)

var errNoSeat = errors.New("no seat in time")

func SeatByParent(ctx context.Context, seats <-chan *int) (*int, error) {
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	select {
	case seat := <-seats:
		return seat, nil
	case <-brief.Done():
		err := ctx.Err() // want `ctx may still be live.*falsesuccess`
		if errors.Is(err, context.DeadlineExceeded) {
			err = errNoSeat
		}
		return nil, err
	}
}

func SeatByChild(ctx context.Context, seats <-chan *int) (*int, error) {
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	select {
	case seat := <-seats:
		return seat, nil
	case <-brief.Done():
		err := brief.Err()
		if errors.Is(err, context.DeadlineExceeded) {
			err = errNoSeat
		}
		return nil, err
	}
}
