package ignoreddone

// The field holds a context's Done channel.

import (
	"context"
	"time"
)

type Gauge struct{ done <-chan struct{} }

func NewGauge(ctx context.Context) *Gauge { return &Gauge{done: ctx.Done()} }

func (g *Gauge) Sample(tick <-chan time.Time, read func()) {
	for {
		select {
		case <-g.done: // want `comes straight back.*ignoreddone`
			continue
		case <-tick:
			read()
		}
	}
}

func (g *Gauge) SampleFixed(tick <-chan time.Time, read func()) {
	for {
		select {
		case <-g.done:
			return
		case <-tick:
			read()
		}
	}
}
