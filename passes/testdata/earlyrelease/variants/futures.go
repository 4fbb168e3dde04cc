package variants

import (
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

type promise struct{ callback func() }

func (p *promise) finally(callback func()) { p.callback = callback }

func (p *promise) settle() { p.callback() }

func SettledByATimer(sem *semaphore.Weighted, job func()) *promise {
	if !sem.TryAcquire(1) {
		return nil
	}
	p := new(promise)
	p.finally(sync.OnceFunc(func() { sem.Release(1) })) // want `when a timer fires.*earlyrelease`
	time.AfterFunc(time.Minute, p.settle)
	go func() { job(); p.settle() }()
	return p
}
