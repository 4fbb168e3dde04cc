package orders

import (
	"context"

	"example.com/shop/budget"
)

func placeInTime(ctx context.Context) error {
	limited, _ := budget.Limit(ctx) // want uncancelled
	return Place(limited)
}
