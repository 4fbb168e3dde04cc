package wrong

import "context"

// Lookup gives the query half a second.
func Lookup(ctx context.Context, query func(context.Context) error) error {
	// A plain number counts nanoseconds.
	ctx, cancel := context.WithTimeout(ctx, 500)
	defer cancel()
	return query(ctx)
}
