package earlyrelease

// The future's hook also runs when whoever holds the future calls Cancel.

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

type Outcome struct {
	once    sync.Once
	finally func()
	Err     error
}

func (o *Outcome) settle(err error) {
	o.once.Do(func() {
		o.Err = err
		o.finally()
	})
}

func (o *Outcome) Cancel() { o.settle(context.Canceled) }

func begin(job func() error, finally func()) *Outcome {
	o := &Outcome{finally: finally}
	go func() { o.settle(job()) }()
	return o
}

func Assemble(builders *semaphore.Weighted, job func() error) *Outcome {
	if !builders.TryAcquire(1) {
		return nil
	}
	return begin(job, func() { builders.Release(1) }) // want `also runs on cancellation.*earlyrelease`
}

func AssembleFixed(builders *semaphore.Weighted, job func() error) *Outcome {
	if !builders.TryAcquire(1) {
		return nil
	}
	return begin(func() error {
		defer builders.Release(1)
		return job()
	}, func() {})
}
