package variants

// It makes no difference how far away the helper is that asks the context.

import (
	"context"

	"example.com/shapes/falsesuccess/lib"
)

func AsksThroughAnotherPackage(ctx context.Context, items []int, put func(int)) error {
	for _, item := range items {
		if lib.IsOver(ctx) {
			return nil // want `with work left undone.*falsesuccess`
		}
		put(item)
	}
	return nil
}

func hasError(ctx context.Context) bool { return ctx.Err() != nil }

func isCalledOff(ctx context.Context) bool { return hasError(ctx) }

func shouldStop(ctx context.Context) bool { return isCalledOff(ctx) }

func AsksThroughThreeHelpers(ctx context.Context, items []int, put func(int)) error {
	for _, item := range items {
		if shouldStop(ctx) {
			return nil // want `with work left undone.*falsesuccess`
		}
		put(item)
	}
	return nil
}
