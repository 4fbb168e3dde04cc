package ignoreddone

// A cancellable sleep reports cancellation as false, which is dropped.

import (
	"context"
	"time"

	"example.com/shapes/ignoreddone/lib"
)

func Water(ctx context.Context, beds []int, open func(int)) error {
	for _, bed := range beds {
		lib.Nap(ctx, time.Minute) // want `not acted on.*ignoreddone`
		open(bed)
	}
	return nil
}

func WaterFixed(ctx context.Context, beds []int, open func(int)) error {
	for _, bed := range beds {
		if !lib.Nap(ctx, time.Minute) {
			return ctx.Err()
		}
		open(bed)
	}
	return nil
}
