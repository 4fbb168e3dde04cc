package earlycancel

// A timeout for starting up is handed to a component that is meant to outlive it.

import (
	"context"
	"time"
)

type sweeper struct{ sweep func() }

func (s *sweeper) start(ctx context.Context) { go s.run(ctx) }

func (s *sweeper) run(ctx context.Context) {
	for tick := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			s.sweep()
		}
	}
}

func BootAndServe(ctx context.Context, s *sweeper) {
	boot, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	s.start(boot) // want `the loop stops while the program goes on.*earlycancel`
	<-ctx.Done()
}

func SweepForAMinute(ctx context.Context, s *sweeper) {
	minute, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	s.start(minute)
	<-minute.Done()
}
