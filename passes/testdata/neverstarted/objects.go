package neverstarted

// A method waits for work that the object's start has not launched.

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

type Bridge struct {
	mu      sync.Mutex
	running bool
	ln      net.Listener
	done    chan struct{}
}

func NewBridge() *Bridge { return &Bridge{done: make(chan struct{})} }

func (b *Bridge) Start(addr string, serve func(net.Listener)) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running {
		return errors.New("running")
	}
	if addr == "" {
		return errors.New("no address")
	}
	b.running = true
	ln, err := net.Listen("tcp", addr)
	if err != nil {
		return err // want `when Start returns here, the work that Wait waits for has not started.*neverstarted`
	}
	b.ln = ln
	b.launch(serve)
	return nil
}

func (b *Bridge) launch(serve func(net.Listener)) { go b.run(serve) }

func (b *Bridge) run(serve func(net.Listener)) {
	defer close(b.done)
	serve(b.ln)
}

func (b *Bridge) Wait() {
	b.mu.Lock()
	running := b.running
	b.mu.Unlock()
	if running {
		<-b.done
	}
}

type Probe struct {
	started    atomic.Bool
	quit, done chan struct{}
}

func NewProbe() *Probe { return &Probe{quit: make(chan struct{}), done: make(chan struct{})} }

func (p *Probe) Start(check, warm func() error) error {
	if !p.started.CompareAndSwap(false, true) {
		return nil
	}
	if err := check(); err != nil {
		p.started.Store(false)
		return err
	}
	if err := warm(); err != nil {
		close(p.done)
		return err
	}
	if err := check(); err != nil {
		return err // want `that Stop waits for.*neverstarted`
	}
	go func() { <-p.quit; close(p.done) }()
	return nil
}

func (p *Probe) Stop() {
	if p.started.Load() {
		close(p.quit)
		<-p.done
	}
}

type Sweeper struct{ quit, done chan struct{} }

func NewSweeper(every time.Duration) *Sweeper {
	s := &Sweeper{quit: make(chan struct{}), done: make(chan struct{})}
	if every == 0 {
		return s // want `when NewSweeper returns here.*neverstarted`
	}
	go func() { <-s.quit; close(s.done) }()
	return s
}

func (s *Sweeper) Close() {
	close(s.quit)
	<-s.done
}

type Janitor struct {
	enabled    bool
	quit, done chan struct{}
}

func NewJanitor(enabled bool) *Janitor {
	return &Janitor{enabled: enabled, quit: make(chan struct{}), done: make(chan struct{})}
}

func (j *Janitor) Start() {
	if !j.enabled {
		return
	}
	go func() { <-j.quit; close(j.done) }()
}

func (j *Janitor) Close() {
	if j.enabled {
		close(j.quit)
		<-j.done
	}
}

type Bar struct{ quit, done chan struct{} }

func NewBar() *Bar { return &Bar{quit: make(chan struct{}), done: make(chan struct{})} }

func (b *Bar) Show() {
	go func() { <-b.quit; close(b.done) }()
}

func (b *Bar) Hide() {
	close(b.quit)
	<-b.done // want `only the work that Show starts.*neverstarted`
}

func Download(quiet bool, fetch func() error) error {
	bar := NewBar()
	defer bar.Hide()
	if !quiet {
		bar.Show()
	}
	return fetch()
}

type Pump struct {
	quit chan struct{}
	wg   sync.WaitGroup
}

func NewPump() *Pump {
	p := &Pump{quit: make(chan struct{})}
	p.wg.Add(1)
	return p
}

func (p *Pump) Run(prime func() error) error {
	if err := prime(); err != nil {
		return err // want `when Run returns here.*neverstarted`
	}
	defer p.wg.Done()
	<-p.quit
	return nil
}

func (p *Pump) Stop() {
	close(p.quit)
	p.wg.Wait()
}

// A Feed asks a method whether it runs.
type Feed struct {
	mu    sync.Mutex
	state string
	done  chan struct{}
}

func (f *Feed) Start(open func() error, read func()) error {
	f.done = make(chan struct{})
	if err := open(); err != nil {
		return err
	}
	f.state = "running"
	go func() { defer close(f.done); read() }()
	return nil
}

func (f *Feed) runs() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state == "running"
}

func (f *Feed) Wait() {
	if f.runs() {
		<-f.done
	}
}

type Reaper struct{ quit chan bool }

func NewReaper(every time.Duration) *Reaper {
	r := &Reaper{}
	if every > 0 {
		r.quit = make(chan bool)
		go func() { <-r.quit }()
	}
	return r
}

func (r *Reaper) Stop() {
	if r.quit != nil {
		r.quit <- true
	}
}
