package variants

import (
	"context"
	"errors"
	"time"
)

var ErrHopeless = errors.New("hopeless")

func InsistsUnlessHopeless(ctx context.Context, try func(context.Context) error) error {
	for {
		err := try(ctx) // want `tries again for ever.*hotretry`
		if err == nil || errors.Is(err, ErrHopeless) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func InsistsWhileLive(ctx context.Context, try func(context.Context) error) error {
	for {
		err := try(ctx)
		if err == nil || errors.Is(err, ErrHopeless) || ctx.Err() != nil {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}
