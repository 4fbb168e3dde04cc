package sharedcancel

// The singleflight is behind a generic wrapper that takes no context.

import (
	"context"

	"example.com/shapes/sharedcancel/lib"
)

type Portraits struct {
	flights lib.Flights[[]byte]
	fetch   func(context.Context, string) ([]byte, error)
}

func (p *Portraits) Get(ctx context.Context, user string) ([]byte, error) {
	return p.flights.Do(user, func() ([]byte, error) {
		return p.fetch(ctx, user) // want `fails everyone.*sharedcancel`
	})
}

func (p *Portraits) GetFixed(ctx context.Context, user string) ([]byte, error) {
	return p.flights.Do(user, func() ([]byte, error) {
		return p.fetch(context.WithoutCancel(ctx), user)
	})
}
