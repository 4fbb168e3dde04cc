package programs

import (
	"context"
	"sync"
	"time"

	"github.com/alitto/pond/v2"
	"golang.org/x/sync/semaphore"
)

func PondRefusalIgnored(p pond.Pool, wg *sync.WaitGroup, job func()) error {
	wg.Add(1)
	return p.Go(func() { defer wg.Done(); job() }) // want `neverstarted`
}

func PondRefusalUndone(p pond.Pool, wg *sync.WaitGroup, job func()) error {
	wg.Add(1)
	err := p.Go(func() { defer wg.Done(); job() })
	if err != nil {
		wg.Done()
	}
	return err
}

func PondTryIgnored(p pond.Pool, wg *sync.WaitGroup, job func()) bool {
	wg.Add(1)
	_, ok := p.TrySubmit(func() { defer wg.Done(); job() }) // want `can drop the task.*neverstarted`
	return ok                                               // want `neverstarted`
}

func PondDropsTask(p pond.Pool, jobs []func()) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		p.Submit(func() { defer wg.Done(); job() }) // want `neverstarted`
	}
	wg.Wait()
}

func PondGroupSkipsTask(ctx context.Context, p pond.Pool, sem *semaphore.Weighted, job func() error) error {
	group := p.NewGroup()
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	group.SubmitErr(func() error { defer sem.Release(1); return job() }) // want `neverstarted`
	return group.Wait()
}

func PondGroupJoins(ctx context.Context, p pond.Pool, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	group := p.NewGroup()
	group.SubmitErr(func() error { return job(ctx) })
	return group.Wait()
}

func PondDropsOfferedTask(p pond.Pool, wg *sync.WaitGroup, job func()) {
	wg.Add(1)
	if _, ok := p.TrySubmit(func() { defer wg.Done(); job() }); !ok { // want `can drop the task.*neverstarted`
		wg.Done()
	}
}

func PondWithoutContext(jobs []func()) {
	p := pond.NewPool(2, pond.WithQueueSize(8))
	defer p.StopAndWait()
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		p.Submit(func() { defer wg.Done(); job() })
	}
	wg.Wait()
}

func PondWithContext(ctx context.Context, job func()) {
	p := pond.NewPool(2, pond.WithContext(ctx))
	var wg sync.WaitGroup
	wg.Add(1)
	p.Submit(func() { defer wg.Done(); job() }) // want `can drop the task.*neverstarted`
	wg.Wait()
}

func PondStoppedFirst(job func()) {
	p := pond.NewPool(2)
	p.StopAndWait()
	var wg sync.WaitGroup
	wg.Add(1)
	p.Submit(func() { defer wg.Done(); job() }) // want `can drop the task.*neverstarted`
	wg.Wait()
}

type PondOwner struct{ lasting, stopped pond.Pool }

func NewPondOwner() *PondOwner { return &PondOwner{lasting: pond.NewPool(2), stopped: pond.NewPool(2)} }

func (o *PondOwner) Close() { o.stopped.StopAndWait() }

func (o *PondOwner) OnLasting(wg *sync.WaitGroup, job func()) {
	wg.Add(1)
	o.lasting.Submit(func() { defer wg.Done(); job() })
}

func (o *PondOwner) OnStopped(wg *sync.WaitGroup, job func()) {
	wg.Add(1)
	o.stopped.Submit(func() { defer wg.Done(); job() }) // want `can drop the task.*neverstarted`
}
