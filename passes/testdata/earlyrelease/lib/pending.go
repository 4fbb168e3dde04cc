package lib

import (
	"sync"
	"time"
)

type Pending struct {
	mu        sync.Mutex
	settled   bool
	callbacks []func()
}

func RunWithin(limit time.Duration, work func()) *Pending {
	p := new(Pending)
	timer := time.AfterFunc(limit, func() { p.settle() })
	go func() { defer timer.Stop(); work(); p.settle() }()
	return p
}

func (p *Pending) Finally(f func()) {
	p.mu.Lock()
	if !p.settled {
		p.callbacks = append(p.callbacks, f)
		p.mu.Unlock()
		return
	}
	p.mu.Unlock()
	f()
}

func (p *Pending) settle() {
	p.mu.Lock()
	if p.settled {
		p.mu.Unlock()
		return
	}
	p.settled = true
	callbacks := p.callbacks
	p.mu.Unlock()
	for _, f := range callbacks {
		f()
	}
}
