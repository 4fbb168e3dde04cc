package orders

import (
	"context"

	"example.com/shop/budget"
)

func Place(ctx context.Context) error {
	limited, _ := budget.Limit(ctx) // want uncancelled
	return limited.Err()
}

func Browse(ctx context.Context) error {
	unlimited, _ := budget.Waive(ctx)
	return unlimited.Err()
}
