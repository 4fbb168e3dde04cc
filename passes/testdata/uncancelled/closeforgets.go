package uncancelled

// An owner gives its context to callbacks, and its Close does not cancel it.

import "context"

type Courier struct {
	life   context.Context
	end    context.CancelFunc
	closed bool
}

func NewCourier() *Courier {
	life, end := context.WithCancel(context.Background())
	return &Courier{life: life, end: end} // want `nothing calls.*uncancelled`
}

func (c *Courier) Deliver(errand func(context.Context)) { errand(c.life) }

func (c *Courier) Close() { c.closed = true }

type CourierFixed struct {
	life context.Context
	end  context.CancelFunc
}

func NewCourierFixed() *CourierFixed {
	life, end := context.WithCancel(context.Background())
	return &CourierFixed{life: life, end: end}
}

func (c *CourierFixed) Deliver(errand func(context.Context)) { errand(c.life) }

func (c *CourierFixed) Close() { c.end() }
