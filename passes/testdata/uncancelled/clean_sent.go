package uncancelled

// The cancel function travels in a message to the code that calls it.

import (
	"context"
	"time"
)

type Parcel struct {
	Ctx    context.Context
	Finish func()
}

func Post(ctx context.Context, out chan<- Parcel) error {
	child, cancel := context.WithTimeout(ctx, time.Minute)
	select {
	case out <- Parcel{child, cancel}:
		return nil
	case <-ctx.Done():
		cancel()
		return ctx.Err()
	}
}
