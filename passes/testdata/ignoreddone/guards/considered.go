package guards

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

func TakesSlotsUntilCancelled(ctx context.Context, slots chan struct{}, n int, work func()) {
	slots <- struct{}{}
fill:
	for range n {
		select {
		case slots <- struct{}{}:
			work()
			<-slots
		case <-ctx.Done():
			break fill
		}
	}
	<-slots
}

func stateOf(ctx context.Context) int {
	select {
	case <-ctx.Done():
		return 1
	default:
		return 0
	}
}

func RecordsState(ctx context.Context, record func(int) error) error {
	return record(stateOf(ctx))
}

func noteEnd(ctx context.Context, note func()) bool {
	if ctx.Err() != nil {
		note()
		return true
	}
	return false
}

func CheckHasAnEffect(ctx context.Context, note func()) {
	noteEnd(ctx, note)
}

type Event struct{ Name string }

func DropsData(ticks <-chan int, work func()) {
	events := make(chan Event)
	defer close(events)
	for {
		select {
		case <-events:
		case _, ok := <-ticks:
			if !ok {
				return
			}
			work()
		}
	}
}

func ReadiesAnotherCase(parent, other context.Context) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	for {
		select {
		case <-other.Done():
			cancel()
		case <-ctx.Done():
			return
		}
	}
}

type Drainer struct {
	stop chan struct{}
	Idle bool
}

func (d *Drainer) Close() { close(d.stop) }

func (d *Drainer) RunsUntilIdle(jobs <-chan func()) {
	for !d.Idle {
		select {
		case <-d.stop:
		case job := <-jobs:
			job()
		}
	}
}

// A workflow engine's context has the same methods, but its Done is no Go channel.
type Workflow interface {
	Deadline() (time.Time, bool)
	Done() interface{ Receive() }
	Err() error
	Value(any) any
}

func SleepsInWorkflow(w Workflow, step func() bool) {
	for !step() {
		time.Sleep(time.Minute)
	}
}

func AsksHowItEnded(ctx context.Context, slots chan struct{}, work func()) {
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.Canceled) || errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return
		}
	}
	work()
	<-slots
}

func doze(ctx context.Context) error {
	select {
	case <-time.After(time.Second):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func PausesBeforeDeferredWork(ctx context.Context, cleanUp func()) {
	defer cleanUp()
	doze(ctx)
}

func PausesBeforeWindingUp(ctx context.Context, done chan struct{}, wg *sync.WaitGroup, sem *semaphore.Weighted) {
	doze(ctx)
	close(done)
	sem.Release(1)
	wg.Done()
}

func ChecksAgainAfterPause(ctx context.Context, send func() error) error {
	doze(ctx)
	if ctx.Err() != nil {
		return nil
	}
	return send()
}

func StrayBreakSetsFlag(ctx context.Context, items []int, put func(int, bool)) {
	for _, item := range items {
		late := false
		select {
		case <-ctx.Done():
			late = true
			break
		default:
		}
		put(item, late)
	}
}

type Progress struct{ Ended bool }

func (p *Progress) MarksTheEndForLater(ctx context.Context, jobs <-chan func()) {
	for !p.Ended {
		select {
		case <-ctx.Done():
			p.Ended = true
			break
		case job := <-jobs:
			job()
		}
	}
}

func ReturnsUnlessForced(ctx context.Context, limit *rate.Limiter, force bool, send func()) {
	if limit.Wait(ctx) != nil {
		if !force {
			return
		}
	}
	send()
}
