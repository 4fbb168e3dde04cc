package strict

// The package keeps a stop from overlapping a call.

import "sync"

type Logbook struct {
	entries chan chan error
	shut    chan struct{}
}

func NewLogbook() *Logbook { return &Logbook{make(chan chan error, 8), make(chan struct{})} }

func (j *Logbook) Shut() { close(j.shut) }

func (j *Logbook) Write() {
	for {
		select {
		case written := <-j.entries:
			written <- nil
		case <-j.shut:
			return
		}
	}
}

func (j *Logbook) Append() error {
	written := make(chan error, 1)
	j.entries <- written
	return <-written // want `left in the queue.*neverstarted`
}

type Diarist struct {
	logbook *Logbook
	writing sync.WaitGroup
}

func (d *Diarist) Begin(report func(error)) {
	d.writing.Add(1)
	go func() { defer d.writing.Done(); report(d.logbook.Append()) }()
}

func (d *Diarist) End() {
	d.writing.Wait()
	d.logbook.Shut()
}

type Ferry struct {
	mu      sync.RWMutex
	moored  bool
	aboard  chan func()
	lastRun chan struct{}
}

func (f *Ferry) Moor() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.moored = true
	close(f.lastRun)
}

func (f *Ferry) Board(wg *sync.WaitGroup, ride func()) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if f.moored {
		return
	}
	wg.Add(1)
	select {
	case f.aboard <- func() { defer wg.Done(); ride() }:
	case <-f.lastRun: // want `never starts.*neverstarted`
	}
}
