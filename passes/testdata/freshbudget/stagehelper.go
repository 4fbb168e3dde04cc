package freshbudget

// A helper in another package times the second stage from Background.

import (
	"context"

	"example.com/shapes/freshbudget/lib"
)

func Order(ctx context.Context, reserve, pay func(context.Context) error) error {
	if err := reserve(ctx); err != nil {
		return err
	}
	stage, cancel := lib.Fresh() // want `context.Background.*freshbudget`
	defer cancel()
	return pay(stage)
}

func OrderFixed(ctx context.Context, reserve, pay func(context.Context) error) error {
	if err := reserve(ctx); err != nil {
		return err
	}
	stage, cancel := lib.Under(ctx)
	defer cancel()
	return pay(stage)
}
