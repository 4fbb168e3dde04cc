package variants

import (
	"context"
	"sync"
)

// A Door counts a visitor under its lock, so one that waits for the lock is not waited for.
type Door struct {
	mu     sync.Mutex
	shut   bool
	inside sync.WaitGroup
}

func (d *Door) Visit(stay func()) {
	d.mu.Lock()
	if d.shut {
		d.mu.Unlock()
		return
	}
	d.inside.Add(1)
	d.mu.Unlock()
	defer d.inside.Done()
	stay()
}

func (d *Door) Shut() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.shut = true
	d.inside.Wait()
}

// A Stile counts a visitor first.
type Stile struct {
	mu     sync.Mutex
	passed int
	inside sync.WaitGroup
}

func (s *Stile) Visit() {
	s.inside.Add(1)
	defer s.inside.Done()
	s.mu.Lock()
	s.passed++
	s.mu.Unlock()
}

func (s *Stile) Shut() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inside.Wait() // want `which the work needs.*latewait`
}

type Shelf struct {
	mu    sync.Mutex
	items []any
	taken chan string
	wg    sync.WaitGroup
}

func (s *Shelf) Stock(item string) {
	s.wg.Go(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.items = append(s.items, item)
	})
}

// Top keeps the lock only if the shelf holds what it never does.
func (s *Shelf) Top() string {
	s.mu.Lock()
	item, ok := s.items[0].(string)
	if !ok {
		return ""
	}
	s.mu.Unlock()
	s.taken <- item
	return item
}

func (s *Shelf) Settle() {
	s.Top()
	s.wg.Wait()
}

func DialUnderLock(ctx context.Context, mu *sync.Mutex, dial func(context.Context) error, seen *int) error {
	var readers sync.WaitGroup
	mu.Lock()
	defer mu.Unlock()
	err := dial(ctx)
	if err == nil {
		readers.Go(func() { mu.Lock(); *seen++; mu.Unlock() })
	}
	if err != nil {
		readers.Wait()
	}
	return err
}
