package guards

// The early release does not let more work run than the limit allows.

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

type Pool struct {
	waiting *semaphore.Weighted
	running atomic.Int32
	cancel  context.CancelFunc
	max     int32
}

func (p *Pool) SecondCountLimitsTheWork(ctx context.Context, job func(context.Context)) bool {
	if !p.waiting.TryAcquire(1) {
		return false
	}
	if p.running.Add(1) > p.max {
		p.running.Add(-1)
		p.waiting.Release(1)
		return false
	}
	ctx, p.cancel = context.WithCancel(ctx)
	go func() {
		defer p.running.Add(-1)
		job(ctx)
	}()
	return true
}

func (p *Pool) Close() {
	p.cancel()
	p.waiting.Release(1)
}

func WorkerReleasesOnItsOwnWayOut(ctx context.Context, sem *semaphore.Weighted, in <-chan int, use func(int)) {
	if !sem.TryAcquire(1) {
		return
	}
	release := func() { sem.Release(1) }
	go func() {
		for {
			select {
			case v := <-in:
				use(v)
			case <-ctx.Done():
				release()
				return
			}
		}
	}()
}

func FeederHoldsThePermit(ctx context.Context, sem *semaphore.Weighted, rows []int, consume func(<-chan int)) {
	if !sem.TryAcquire(1) {
		return
	}
	out := make(chan int)
	go func() {
		defer sem.Release(1)
		defer close(out)
		for _, row := range rows {
			select {
			case out <- row:
			case <-ctx.Done():
				return
			}
		}
	}()
	consume(out)
}

type Player struct {
	voices *semaphore.Weighted
	stop   chan struct{}
	done   chan struct{}
}

func (p *Player) Play(play func(<-chan struct{})) {
	if p.voices.TryAcquire(1) {
		go func() { defer close(p.done); play(p.stop) }()
	}
}

func (p *Player) JoinsBeforeReleasing() {
	close(p.stop)
	<-p.done
	p.voices.Release(1)
}
