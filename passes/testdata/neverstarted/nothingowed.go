package neverstarted

import (
	"net"
	"sync"
	"time"
)

// A predicate that holds for the error shows that nothing was opened.

func AcceptsPastFailures(l net.Listener, isTransient func(error) bool, serve func()) error {
	for {
		conn, err := l.Accept()
		if isTransient(err) {
			time.Sleep(time.Second)
			continue
		} else if err != nil {
			return err
		}
		go func() {
			defer conn.Close()
			serve()
		}()
	}
}

func AcceptsAndDrops(l net.Listener, isBusy func() bool, serve func()) error {
	for {
		conn, err := l.Accept()
		if err != nil {
			return err
		}
		if isBusy() { // want `never closed.*neverstarted`
			continue
		}
		go func() {
			defer conn.Close()
			serve()
		}()
	}
}

// A task that removes its entry only on failure means it to stay otherwise.

type Reprints struct {
	mu      sync.Mutex
	ordered map[string]bool
}

func (r *Reprints) Order(title string, send func() error) {
	r.mu.Lock()
	r.ordered[title] = true
	r.mu.Unlock()
	go func() {
		if err := send(); err != nil {
			r.Arrived(title)
		}
	}()
}

func (r *Reprints) Arrived(title string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.ordered, title)
}

func (r *Reprints) Fetch(title string, fetch func() error) {
	r.mu.Lock()
	r.ordered[title] = true
	r.mu.Unlock()
	go func() {
		if err := fetch(); err != nil {
			return // want `never removed.*neverstarted`
		}
		r.Arrived(title)
	}()
}

// A count that the worker raises for a goroutine of its own does not go with the item.

type Redialler struct {
	running sync.WaitGroup
	again   chan bool
	quit    chan struct{}
}

func NewRedialler() *Redialler {
	return &Redialler{again: make(chan bool, 1), quit: make(chan struct{})}
}

func (r *Redialler) Start(dial func(bool)) {
	r.running.Add(1)
	go func() {
		defer r.running.Done()
		for {
			select {
			case <-r.quit:
				return
			case force := <-r.again:
				r.running.Add(1)
				go func() {
					defer r.running.Done()
					dial(force)
				}()
			}
		}
	}()
	r.again <- false
}

func (r *Redialler) Stop() {
	close(r.quit)
	r.running.Wait()
}
