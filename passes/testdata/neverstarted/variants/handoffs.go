package variants

import (
	"sync"
	"time"
)

type Reminder struct {
	pending sync.WaitGroup
	timer   *time.Timer
}

func (r *Reminder) Set(ring func()) {
	r.pending.Add(1)
	r.timer = time.AfterFunc(time.Hour, func() { defer r.pending.Done(); ring() })
}

func (r *Reminder) Close() {
	r.timer.Stop() // want `stopping the callback.*neverstarted`
	r.pending.Wait()
}

func JoinedByAnotherGoroutine(names []string, check func(string) error, visit func(string)) <-chan struct{} {
	var wg sync.WaitGroup
	for _, name := range names {
		wg.Add(1)
		if check(name) != nil { // want `never reaches zero.*neverstarted`
			continue
		}
		go func() { defer wg.Done(); visit(name) }()
	}
	done := make(chan struct{})
	go func() { wg.Wait(); close(done) }()
	return done
}

func DoneOnlyOnSuccess(open func() error, job func()) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		if open() != nil {
			return // want `before its cleanup.*neverstarted`
		}
		job()
		wg.Done()
	}()
	wg.Wait()
}
