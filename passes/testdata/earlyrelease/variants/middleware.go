package variants

// A handler's own method counts requests round a TimeoutHandler that a constructor has stored.

import (
	"net/http"
	"sync"
	"time"
)

type Admission struct {
	next        http.Handler
	mu          sync.Mutex
	active, max int
}

func NewAdmission(next http.Handler, max int) *Admission {
	return &Admission{next: http.TimeoutHandler(next, time.Second, "slow"), max: max}
}

func (a *Admission) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	if a.active >= a.max {
		a.mu.Unlock()
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	a.active++
	a.mu.Unlock()
	a.next.ServeHTTP(w, r)
	a.mu.Lock()
	a.active-- // want `handler's timeout.*earlyrelease`
	a.mu.Unlock()
}

type Turnstile struct {
	next  http.Handler
	slots chan struct{}
}

func NewTurnstile(next http.Handler, max int) *Turnstile {
	return &Turnstile{next: http.TimeoutHandler(next, time.Second, "slow"), slots: make(chan struct{}, max)}
}

func (t *Turnstile) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	t.slots <- struct{}{}
	t.next.ServeHTTP(w, r)
	<-t.slots // want `handler's timeout.*earlyrelease`
}
