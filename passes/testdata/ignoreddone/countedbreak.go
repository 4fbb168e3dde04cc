package ignoreddone

// A break that was meant for a loop which ends by its count.

import (
	"context"
	"time"
)

func Knock(ctx context.Context, try func(context.Context) error) {
	for n := 0; n < 5; n++ {
		if try(ctx) == nil {
			return
		}
		if n < 4 {
			select {
			case <-ctx.Done(): // want `leaves only the select.*ignoreddone`
				break
			case <-time.After(time.Second):
			}
		}
	}
}

func KnockChecked(ctx context.Context, try func(context.Context) error) {
	for n := 0; n < 5 && ctx.Err() == nil; n++ {
		if try(ctx) == nil {
			return
		}
		select {
		case <-ctx.Done():
			break
		case <-time.After(time.Second):
		}
	}
}

func KnockUntilFailure(ctx context.Context, try func(context.Context) error) error {
	for n := 0; n < 5; n++ {
		if err := try(ctx); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			break
		case <-time.After(time.Second):
		}
	}
	return nil
}
