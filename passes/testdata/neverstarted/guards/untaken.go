package guards

// Branches that nothing shows to be taken, and paths that see to the claim after all.

import (
	"context"
	"log"
	"sync"

	"example.com/shapes/neverstarted/lib"
)

type Grade int

const (
	Coarse Grade = iota
	Medium
	Fine
)

func GrindAnyGrade(wg *sync.WaitGroup, grade Grade, coarse, fine func()) {
	wg.Add(1)
	switch grade {
	case Coarse, Medium:
		go func() { defer wg.Done(); coarse() }()
	case Fine:
		go func() { defer wg.Done(); fine() }()
	default:
		return
	}
}

func GrindSomeGrades(wg *sync.WaitGroup, grade Grade, coarse, fine func()) {
	wg.Add(1)
	switch grade {
	case Coarse:
		go func() { defer wg.Done(); coarse() }()
	case Fine:
		go func() { defer wg.Done(); fine() }()
	default:
		return // want `never reaches zero.*neverstarted`
	}
}

func DustShelf(wg *sync.WaitGroup, label string, dust func(*lib.Shelf)) {
	wg.Add(1)
	shelf := lib.ShelfFor(label)
	if shelf == nil {
		return
	}
	go func() { defer wg.Done(); dust(shelf) }()
}

func DustKnownShelf(wg *sync.WaitGroup, shelves map[string]*lib.Shelf, label string, dust func(*lib.Shelf)) {
	wg.Add(1)
	shelf := shelves[label]
	if shelf == nil {
		return // want `never reaches zero.*neverstarted`
	}
	go func() { defer wg.Done(); dust(shelf) }()
}

func insist(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func UploadOrDie(upload func() error) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		var err error
		for tries := 0; tries < 3; tries++ {
			if err = upload(); err == nil {
				wg.Done()
				return
			}
		}
		insist(err)
	}()
	wg.Wait()
}

func UploadOrLog(upload func() error) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		var err error
		for tries := 0; tries < 3; tries++ {
			if err = upload(); err == nil {
				wg.Done()
				return
			}
		}
		log.Print(err)
		return // want `never reaches zero.*neverstarted`
	}()
	wg.Wait()
}

type Edition struct {
	title    string
	revision int
}

type Printer struct {
	mu     sync.Mutex
	latest map[string]int
	orders chan Edition
}

func (p *Printer) Run(print func(Edition)) {
	for e := range p.orders {
		print(e)
		p.retire(e)
	}
}

func (p *Printer) retire(e Edition) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if revision, ok := p.latest[e.title]; ok && revision == e.revision {
		delete(p.latest, e.title)
	}
}

func (p *Printer) Order(ctx context.Context, e Edition) error {
	p.mu.Lock()
	p.latest[e.title] = e.revision
	p.mu.Unlock()
	select {
	case p.orders <- e:
		return nil
	case <-ctx.Done():
		p.retire(e)
		return ctx.Err()
	}
}

func (p *Printer) OrderAndForget(ctx context.Context, e Edition) error {
	p.mu.Lock()
	p.latest[e.title] = e.revision
	p.mu.Unlock()
	select {
	case p.orders <- e:
		return nil
	case <-ctx.Done():
		return ctx.Err() // want `never removed.*neverstarted`
	}
}

// A Reel is only waited for once it has started. A Spindle is stopped whether or not it has.
type (
	Reel    struct{ turning sync.WaitGroup }
	Spindle struct{ turning sync.WaitGroup }
)

func (r *Reel) Start(mount func() error, turn func()) error {
	r.turning.Add(1)
	if err := mount(); err != nil {
		return err
	}
	go func() { defer r.turning.Done(); turn() }()
	return nil
}

func (r *Reel) Wait() { r.turning.Wait() }

func (s *Spindle) Start(mount func() error, turn func()) error {
	s.turning.Add(1)
	if err := mount(); err != nil {
		return err // want `never reaches zero.*neverstarted`
	}
	go func() { defer s.turning.Done(); turn() }()
	return nil
}

func (s *Spindle) Stop() { s.turning.Wait() }

// A channel that wakes a worker is no semaphore.
type Bell struct{ rung chan bool }

func (b *Bell) Answer(open func()) {
	for {
		<-b.rung
		open()
	}
}

func (b *Bell) ring() bool {
	select {
	case b.rung <- true:
		return true
	default:
		return false
	}
}

func (b *Bell) RingTwice() bool { return b.ring() && b.ring() }
