package orders

import (
	"context"

	"example.com/shop/budget"
)

func placeInTime(ctx context.Context) error {
	limited, _ := budget.Limit(ctx) // in a test, only strict mode reports this
	return Place(limited)           //cancellint:ignore uncancelled,latewait finds nothing here // want directive
}
