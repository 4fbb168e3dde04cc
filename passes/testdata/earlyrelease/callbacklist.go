package earlyrelease

// The future keeps its callbacks in a slice, and cancellation completes it too.

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

type pledge struct {
	once      sync.Once
	callbacks []func()
}

func (p *pledge) then(callback func()) { p.callbacks = append(p.callbacks, callback) }

func (p *pledge) complete() {
	p.once.Do(func() {
		for _, callback := range p.callbacks {
			callback()
		}
	})
}

func CompletedByAWatcher(ctx context.Context, sem *semaphore.Weighted, job func()) {
	if !sem.TryAcquire(1) {
		return
	}
	p := new(pledge)
	p.then(func() { sem.Release(1) }) // want `while the work still runs.*earlyrelease`
	go func() { <-ctx.Done(); p.complete() }()
	go func() { job(); p.complete() }()
}

func CompletedByATimer(sem *semaphore.Weighted, job func()) *pledge {
	if !sem.TryAcquire(1) {
		return nil
	}
	p := new(pledge)
	p.then(func() { sem.Release(1) }) // want `while the work still runs.*earlyrelease`
	time.AfterFunc(time.Minute, p.complete)
	go func() { job(); p.complete() }()
	return p
}

func CompletedByTheWork(sem *semaphore.Weighted, job func()) {
	if !sem.TryAcquire(1) {
		return
	}
	p := new(pledge)
	p.then(func() { sem.Release(1) })
	go func() { job(); p.complete() }()
}
