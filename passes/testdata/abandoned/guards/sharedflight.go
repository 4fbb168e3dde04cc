package guards

import (
	"context"

	"golang.org/x/sync/singleflight"
)

// Other callers may still want the result of the flight.
func LeavesASharedFlight(ctx context.Context, flights *singleflight.Group, load func(context.Context) (any, error)) (any, error) {
	flight := flights.DoChan("config", func() (any, error) { return load(context.Background()) })
	select {
	case r := <-flight:
		return r.Val, r.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
