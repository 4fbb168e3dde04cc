package right

import (
	"context"
	"time"
)

// Lookup gives the query half a second.
func Lookup(ctx context.Context, query func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
	defer cancel()
	return query(ctx)
}
