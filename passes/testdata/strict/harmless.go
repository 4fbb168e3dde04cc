package strict

import (
	"context"
	"os"
	"time"

	"golang.org/x/time/rate"
)

// A bare wait for the context is the end of a service, and usually of the process.
func ServeUntilStopped(ctx context.Context, serve func() error) error {
	failed := make(chan error)
	go func() { failed <- serve() }() // want `blocks for ever.*stucksend`
	<-ctx.Done()
	select {
	case err := <-failed:
		return err
	default:
		return ctx.Err()
	}
}

// The context has no parent or timer, and the only work under it is over.
func WorkIsOver(job func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- job(ctx) }()
	select {
	case err := <-done:
		return err // want `uncancelled`
	case <-time.After(time.Minute):
		cancel()
		return os.ErrDeadlineExceeded
	}
}

// Nothing runs under the context yet, and it has no parent or timer.
func FailsBeforeTheHandOver(check func() error) (context.Context, context.CancelFunc, error) {
	ctx, cancel := context.WithCancel(context.Background())
	if err := check(); err != nil {
		return nil, nil, err // want `uncancelled`
	}
	return ctx, cancel, nil
}

type Pump struct{ paused, closed chan struct{} }

func NewPump() *Pump { return &Pump{make(chan struct{}), make(chan struct{})} }

func (p *Pump) Close() {
	close(p.paused)
	close(p.closed)
}

func (p *Pump) Stroke(in <-chan int, use func(int)) {
	select {
	case <-p.paused:
	case v := <-in:
		use(v)
	}
}

// The loop's own signal follows the callee's at once.
func (p *Pump) Run(in <-chan int, use func(int)) {
	for {
		select {
		case <-p.closed:
			return
		default:
		}
		p.Stroke(in, use) // want `spins.*ignoreddone`
	}
}

// The pause is for the next pass, and what follows the loop does not depend on it.
func PauseThenLeave(ctx context.Context, pace *rate.Limiter, poll func() bool, finish func()) {
	for {
		again := poll()
		pace.Wait(ctx) // want `not acted on.*ignoreddone`
		if !again {
			break
		}
	}
	finish()
}
