package uninterruptible

// A poller with its context in a field receives from a ticker alone.

import (
	"context"
	"time"
)

type Probe struct {
	Ctx   context.Context
	Every time.Duration
}

func (p *Probe) Until(healthy func() bool) error {
	t := time.NewTicker(p.Every)
	defer t.Stop()
	for !healthy() {
		if err := p.Ctx.Err(); err != nil {
			return err
		}
		<-t.C // want `pauses this loop.*uninterruptible`
	}
	return nil
}

type ProbeFixed struct {
	Ctx   context.Context
	Every time.Duration
}

func (p *ProbeFixed) Until(healthy func() bool) error {
	t := time.NewTicker(p.Every)
	defer t.Stop()
	for !healthy() {
		select {
		case <-t.C:
		case <-p.Ctx.Done():
			return p.Ctx.Err()
		}
	}
	return nil
}
