package lib

import "sync"

// A Reactor runs jobs one by one until it is halted.
type Reactor struct {
	mu     sync.Mutex
	halted bool
	jobs   chan func()
}

func NewReactor(tune func(*Reactor)) *Reactor {
	r := &Reactor{jobs: make(chan func(), 16)}
	tune(r)
	return r
}

func (r *Reactor) Start() {
	go func() {
		for job := range r.jobs {
			job()
		}
	}()
}

func (r *Reactor) Halt() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.halted = true
}

func (r *Reactor) Post(job func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.halted {
		return false
	}
	r.jobs <- job
	return true
}
