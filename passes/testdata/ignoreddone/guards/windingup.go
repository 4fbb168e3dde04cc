package guards

import (
	"context"
	"time"
)

type Spool struct {
	quit  chan struct{}
	queue chan int
}

func NewSpool() *Spool { return &Spool{make(chan struct{}), make(chan int, 8)} }

func (s *Spool) Close() { close(s.quit) }

// Each pass after the signal takes an item, and an empty queue ends the loop.
func (s *Spool) Drain(use func(int)) {
	for {
		select {
		case v := <-s.queue:
			use(v)
		case <-s.quit:
			select {
			case v := <-s.queue:
				use(v)
			default:
				return
			}
		}
	}
}

func pauseFor(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// To cancel early is right, if the context has ended.
func CancelAfterAPause(ctx context.Context, cancel context.CancelFunc) {
	_ = pauseFor(ctx, time.Minute)
	cancel()
}

type Call struct{ Ctx context.Context }

type Switchboard struct{ Calls map[string]*Call }

// The next pass looks the call up again, and may find another.
func (s *Switchboard) Follow(line string, in <-chan int, use func(int)) {
	for {
		select {
		case <-s.Calls[line].Ctx.Done():
		case v := <-in:
			use(v)
		}
	}
}
