package guards

import (
	"context"

	"example.com/shapes/latewait/lib"
)

// A method of what the work runs in is a request to stop, however little of it is in sight.
func TripsThenJoins(ctx context.Context, t *lib.Turbine) {
	done := make(chan struct{})
	go func() { defer close(done); t.Spin() }()
	select {
	case <-done:
	case <-ctx.Done():
		t.Trip("cancelled")
		<-done
	}
}
