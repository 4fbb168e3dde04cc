package variants

// The outer loop watches the service's context, and the inner one forgets to.

import (
	"context"
	"time"
)

type Lease struct {
	ctx   context.Context
	lost  chan struct{}
	grant func(context.Context) error
}

func (l *Lease) KeepsAlive() {
	for {
		select {
		case <-l.ctx.Done():
			return
		case <-l.lost:
			for l.grant(l.ctx) != nil { // want `tries again for ever.*hotretry`
				time.Sleep(100 * time.Millisecond)
			}
		}
	}
}
