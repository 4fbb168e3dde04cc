package ignoreddone

import (
	"context"

	"golang.org/x/time/rate"
)

// A loop that misses one signal, and is ended by the next.

type Courier struct {
	halt    chan struct{}
	parcels chan string
}

func NewCourier() *Courier { return &Courier{make(chan struct{}), make(chan string)} }

func (c *Courier) Stop() {
	close(c.halt)
	close(c.parcels)
}

func (c *Courier) Deliver(deliver func(string)) {
	for {
		select {
		case <-c.halt:
		case parcel, ok := <-c.parcels:
			if !ok {
				return
			}
			deliver(parcel)
		}
	}
}

type Porter struct {
	halt    chan struct{}
	parcels <-chan string
}

func NewPorter(parcels <-chan string) *Porter { return &Porter{make(chan struct{}), parcels} }

func (p *Porter) Stop() { close(p.halt) }

func (p *Porter) Deliver(deliver func(string)) {
	for {
		select {
		case <-p.halt: // want `spins.*ignoreddone`
		case parcel, ok := <-p.parcels:
			if !ok {
				return
			}
			deliver(parcel)
		}
	}
}

func PacesUntilNextCheck(ctx context.Context, limiter *rate.Limiter, send func()) {
	for ctx.Err() == nil {
		_ = limiter.Wait(ctx)
		send()
	}
}

func PacesWithNoCheck(ctx context.Context, limiter *rate.Limiter, letters []string, send func(string)) {
	for _, letter := range letters {
		_ = limiter.Wait(ctx) // want `without having waited.*ignoreddone`
		send(letter)
	}
}
