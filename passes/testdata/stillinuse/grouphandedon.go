package stillinuse

// The waiter goes on to wait for a group, which the work leaves to other code to count down.

import (
	"context"
	"sync"
)

func TraceStep(ctx context.Context, events chan<- string, step func(context.Context) string, retire func(*sync.WaitGroup)) {
	var running sync.WaitGroup
	stepped := make(chan struct{}, 1)
	running.Add(1)
	go func() {
		defer retire(&running)
		events <- step(ctx)
		stepped <- struct{}{}
	}()
	select {
	case <-stepped:
	case <-ctx.Done():
	}
	running.Wait()
	close(events)
}

func TraceStepAndAwaitOthers(ctx context.Context, events chan<- string, step func(context.Context) string, retire func(*sync.WaitGroup)) {
	var running, others sync.WaitGroup
	stepped := make(chan struct{}, 1)
	running.Add(1)
	go func() {
		defer retire(&running)
		events <- step(ctx)
		stepped <- struct{}{}
	}()
	select {
	case <-stepped:
	case <-ctx.Done():
	}
	others.Wait()
	close(events) // want `closed while the work can still send.*stillinuse`
}
