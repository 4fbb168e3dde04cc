package trial

import (
	"context"
	"testing"
	"time"
)

type Step = func(context.Context) error

// OneSecond returns a context that expires in a second.
func OneSecond(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	t.Cleanup(cancel)
	return ctx
}

func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// SlowToStop is work that is in the middle of something when its context ends.
func SlowToStop(context.Context) error {
	time.Sleep(time.Minute)
	return nil
}
