package variants

// Another method starts the waiters, which does not make it a second receiver.

import (
	"sync"
	"time"
)

type Prober struct {
	mu       sync.Mutex
	inFlight map[int]chan string
}

func (p *Prober) ProbeAll(hops int) {
	p.inFlight = map[int]chan string{}
	for hop := range hops {
		go p.Probe(hop)
	}
}

func (p *Prober) Probe(hop int) string {
	reply := make(chan string)
	p.mu.Lock()
	p.inFlight[hop] = reply
	p.mu.Unlock()
	select {
	case from := <-reply:
		return from
	case <-time.After(time.Second):
		return ""
	}
}

func (p *Prober) Deliver(hop int, from string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if reply, ok := p.inFlight[hop]; ok {
		reply <- from // want `blocks for ever.*stucksend`
	}
}
