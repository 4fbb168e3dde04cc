package guards

import "context"

// A receive with another way out takes a turn, and gives nothing back.
type Carousel struct {
	seats  []chan struct{}
	life   context.Context
	finish context.CancelFunc
}

func NewCarousel(ctx context.Context, n int, ride func(context.Context)) *Carousel {
	c := &Carousel{seats: make([]chan struct{}, n)}
	c.life, c.finish = context.WithCancel(ctx)
	for i := range n {
		c.seats[i] = make(chan struct{}, 1)
		c.seats[i] <- struct{}{}
	}
	go ride(c.life)
	return c
}

func (c *Carousel) LastRide(seat int) {
	select {
	case <-c.seats[seat]:
	case <-c.life.Done():
	}
	c.finish()
}
