package falsesuccess

// The reader takes a channel closed on cancellation for the end of the input.

import (
	"context"

	"example.com/shapes/falsesuccess/lib"
)

func Sum(ctx context.Context, amounts []int) (int, error) {
	total := 0
	for n := range lib.Emit(ctx, amounts) {
		total += n
	}
	return total, nil // want `also closed.*falsesuccess`
}

func SumFixed(ctx context.Context, amounts []int) (int, error) {
	total := 0
	for n := range lib.Emit(ctx, amounts) {
		total += n
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return total, nil
}
