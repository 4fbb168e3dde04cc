package variants

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

func CallerDoesTheWork(ctx context.Context, sem *semaphore.Weighted, job func() error) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { sem.Release(1) }) // want `by a callback.*earlyrelease`
	return job()
}

func WatcherOfAResult(slots chan struct{}, job func()) {
	slots <- struct{}{}
	settled := make(chan struct{}, 2)
	time.AfterFunc(time.Minute, func() { settled <- struct{}{} })
	go func() { job(); settled <- struct{}{} }()
	go func() {
		<-settled
		<-slots // want `when a timer fires.*earlyrelease`
	}()
}

type Recorder struct {
	tracks *semaphore.Weighted
	stop   chan struct{}
}

func (r *Recorder) Record(record func(<-chan struct{})) {
	if r.tracks.TryAcquire(1) {
		go func() { record(r.stop) }()
	}
}

func (r *Recorder) Stop() {
	close(r.stop)
	r.tracks.Release(1) // want `request to stop.*earlyrelease`
}
