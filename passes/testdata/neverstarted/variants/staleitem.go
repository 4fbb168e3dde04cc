package variants

import (
	"sync"
	"time"
)

type telegram struct {
	staleAt time.Time
	deliver func()
}

type Telegraph struct {
	pending sync.WaitGroup
	wire    chan telegram
}

func (t *Telegraph) Operate() {
	for message := range t.wire {
		if time.Now().After(message.staleAt) {
			continue
		}
		message.deliver()
	}
}

func (t *Telegraph) Send(ttl time.Duration, deliver func()) {
	t.pending.Add(1)
	t.wire <- telegram{time.Now().Add(ttl), func() { // want `whose time ends while it is queued.*neverstarted`
		defer t.pending.Done()
		deliver()
	}}
}

func (t *Telegraph) Drain() { t.pending.Wait() }

type CarefulTelegraph struct {
	pending sync.WaitGroup
	wire    chan telegram
}

func (t *CarefulTelegraph) Operate() {
	for message := range t.wire {
		if time.Now().After(message.staleAt) {
			t.pending.Done()
			continue
		}
		message.deliver()
	}
}

func (t *CarefulTelegraph) Send(ttl time.Duration, deliver func()) {
	t.pending.Add(1)
	t.wire <- telegram{time.Now().Add(ttl), func() {
		defer t.pending.Done()
		deliver()
	}}
}

func (t *CarefulTelegraph) Drain() { t.pending.Wait() }
