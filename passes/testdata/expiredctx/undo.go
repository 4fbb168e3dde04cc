package expiredctx

// What undoes a failure runs under the context whose end may be that failure.

import (
	"context"
	"errors"
	"fmt"
	"log"
)

type Travel interface {
	Hold(ctx context.Context, seat string) error
	Pay(ctx context.Context, seat string) error
	PayLater(ctx context.Context, seat string) error
	Free(ctx context.Context, seat string) error
}

var ErrDeclined = errors.New("declined")

func BookSeat(ctx context.Context, t Travel, seat string) error {
	if err := t.Hold(ctx, seat); err != nil {
		return err
	}
	if err := t.Pay(ctx, seat); err != nil {
		if err := t.Free(ctx, seat); err != nil { // want `t.Free deals with a failure under ctx.*expiredctx`
			log.Print(err)
		}
		return fmt.Errorf("pay: %w", err)
	}
	return nil
}

func BookSeatDetached(ctx context.Context, t Travel, seat string) error {
	if err := t.Pay(ctx, seat); err != nil {
		return errors.Join(err, t.Free(context.WithoutCancel(ctx), seat))
	}
	return nil
}

func BookSeatDeferred(ctx context.Context, t Travel, seat string) (err error) {
	if err := t.Hold(ctx, seat); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = t.Free(ctx, seat) // want `t.Free deals with a failure.*expiredctx`
		}
	}()
	return t.Pay(ctx, seat)
}

func BookSeats(ctx context.Context, t Travel, seats []string) error {
	for i, seat := range seats {
		err := t.Hold(ctx, seat)
		if err == nil {
			continue
		}
		for _, held := range seats[:i] {
			_ = t.Free(ctx, held) // want `t.Free deals with a failure.*expiredctx`
		}
		return err
	}
	return nil
}

// A second way to pay should fail at once if the caller has left.
func PayEitherWay(ctx context.Context, t Travel, seat string) error {
	if err := t.Pay(ctx, seat); err != nil {
		return t.PayLater(ctx, seat)
	}
	return nil
}

func FreeIfDeclined(ctx context.Context, t Travel, seat string) error {
	err := t.Pay(ctx, seat)
	if err != nil {
		if errors.Is(err, ErrDeclined) {
			_ = t.Free(ctx, seat)
		}
		return err
	}
	return nil
}

func FreeIfLive(ctx context.Context, t Travel, seat string) error {
	if err := t.Pay(ctx, seat); err != nil {
		if ctx.Err() == nil {
			_ = t.Free(ctx, seat)
		}
		return err
	}
	return nil
}

// This is no answer to a failure: it runs on success too.
func BorrowSeat(ctx context.Context, t Travel, seat string) error {
	defer t.Free(ctx, seat)
	if err := t.Pay(ctx, seat); err != nil {
		return err
	}
	return nil
}

func BookSeatUnlessPaid(ctx context.Context, t Travel, seat string) error {
	paid := false
	defer func() {
		if !paid {
			_ = t.Free(ctx, seat) // want `t.Free deals with a failure.*expiredctx`
		}
	}()
	if seat == "" {
		return ErrDeclined
	}
	if err := t.Pay(ctx, seat); err != nil {
		return err
	}
	paid = true
	return nil
}

func FreeUnlessStopped(ctx context.Context, t Travel, seat string) error {
	err := t.Pay(ctx, seat)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		_ = t.Free(ctx, seat)
	}
	return err
}
