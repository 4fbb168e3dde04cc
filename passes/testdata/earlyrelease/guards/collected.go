package guards

import (
	"context"

	"golang.org/x/sync/semaphore"
)

func CollectsOutstanding(ctx context.Context, sem *semaphore.Weighted, n int, job func(context.Context) error) error {
	if !sem.TryAcquire(1) {
		return nil
	}
	defer sem.Release(1)
	results := make(chan error, n)
	for range n {
		go func() { results <- job(ctx) }()
	}
	taken := 0
	select {
	case <-results:
		taken++
	case <-ctx.Done():
	}
	for i := taken; i < n; i++ {
		<-results
	}
	return ctx.Err()
}

// The goroutine waits for the signal before it does anything, so no work is under way.
type Standby struct {
	sem  *semaphore.Weighted
	quit chan struct{}
}

func (s *Standby) Arm(start <-chan struct{}, job func()) {
	if !s.sem.TryAcquire(1) {
		return
	}
	go func() {
		select {
		case <-s.quit:
		case <-start:
			job()
		}
	}()
}

func (s *Standby) Disarm() {
	close(s.quit)
	s.sem.Release(1)
}

type Outlet struct{ closed chan struct{} }

func (o *Outlet) Put(ctx context.Context, out chan<- int) {
	select {
	case out <- 1:
	case <-o.closed:
	case <-ctx.Done():
	}
}

func (o *Outlet) HeedsShutdownInCallee(ctx context.Context, sem *semaphore.Weighted, out chan<- int, serve func()) {
	if !sem.TryAcquire(1) {
		return
	}
	defer sem.Release(1)
	go func() { serve(); close(o.closed) }()
	o.Put(ctx, out)
}

type Lanes struct{ slots [2]chan struct{} }

func (l *Lanes) FreesAnotherLane(job func()) {
	l.slots[0] <- struct{}{}
	go job()
	<-l.slots[1]
}
