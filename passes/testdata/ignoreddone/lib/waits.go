package lib

// Cancellable waits behind a user's own API.

import (
	"context"
	"time"
)

// Gate bounds concurrent callers.

type Gate struct{ slots chan struct{} }

func NewGate(n int) *Gate { return &Gate{make(chan struct{}, n)} }

func (g *Gate) Enter(ctx context.Context) error {
	select {
	case g.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g *Gate) Leave() { <-g.slots }

// Nap reports whether all of d passed before ctx ended.

func Nap(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
