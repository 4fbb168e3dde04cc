package guards

// What seems to be taken and lost is a signal, another task's to give back, or meant to stay.

import "sync"

type Outbox struct {
	wake chan struct{}
	out  chan []byte
}

func NewOutbox() *Outbox { return &Outbox{make(chan struct{}, 1), make(chan []byte, 8)} }

func (o *Outbox) poke() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

func (o *Outbox) Run(flush func()) {
	for {
		<-o.wake
		flush()
	}
}

func (o *Outbox) Touch(urgent, twice bool) {
	o.poke()
	if urgent {
		return
	}
	o.poke()
	if twice {
		o.poke()
	}
}

func FirstByte(fetch func(onByte func())) {
	var first sync.WaitGroup
	first.Add(1)
	go func() {
		due := true
		if fetch != nil {
			fetch(func() { due = false; first.Done() })
		}
		if due {
			first.Done()
		}
	}()
	first.Wait()
}

// LeaderReady hangs only if there are no workers.
func LeaderReady(n int, prepare func(int)) {
	var ready sync.WaitGroup
	ready.Add(1)
	for i := range n { // want `on this path the task never starts.*neverstarted`
		go func(rank int) {
			prepare(rank)
			if rank%n == 0 {
				ready.Done()
			}
		}(i)
	}
	ready.Wait()
}

type Shredder struct {
	mu     sync.Mutex
	status map[string]string
}

func (s *Shredder) Shred(name string, erase func() error) {
	s.mu.Lock()
	s.status[name] = "running"
	s.mu.Unlock()
	go func() {
		err := erase()
		s.mu.Lock()
		defer s.mu.Unlock()
		if err != nil {
			s.status[name] = "failed"
			return
		}
		delete(s.status, name)
	}()
}

func (s *Shredder) ShredSilently(name string, erase func() error) {
	s.mu.Lock()
	s.status[name] = "running"
	s.mu.Unlock()
	go func() {
		err := erase()
		s.mu.Lock()
		defer s.mu.Unlock()
		if err != nil {
			return // want `the entry in s.status is never removed.*neverstarted`
		}
		delete(s.status, name)
	}()
}

type Exchange struct{ calls map[string]map[int]bool }

func (e *Exchange) Ring(line string, id int, greet func() error, talk func()) error {
	calls := e.calls[line]
	calls[id] = true
	if err := greet(); err != nil {
		return err
	}
	go func() {
		defer delete(calls, id)
		talk()
	}()
	return nil
}

func (e *Exchange) RingFirst(line string, id int, greet func() error, talk func()) error {
	e.calls[line] = map[int]bool{id: true}
	if err := greet(); err != nil {
		return err
	}
	go func() {
		defer delete(e.calls, line)
		talk()
	}()
	return nil
}

func (e *Exchange) HangUp(line string) { delete(e.calls, line) }

type Inlet struct {
	room     chan struct{}
	frames   chan []byte
	quit     chan struct{}
	linkDown <-chan bool
}

func NewInlet(linkDown <-chan bool) *Inlet {
	return &Inlet{make(chan struct{}, 4), make(chan []byte), make(chan struct{}), linkDown}
}

func (in *Inlet) Close() { close(in.quit) }

func (in *Inlet) Run(handle func([]byte)) {
	for frame := range in.frames {
		handle(frame)
		<-in.room
	}
}

func (in *Inlet) Push(frame []byte) {
	in.room <- struct{}{}
	select {
	case in.frames <- frame:
	case <-in.quit:
	case <-in.linkDown:
	}
}
