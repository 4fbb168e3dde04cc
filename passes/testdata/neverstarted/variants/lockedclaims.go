package variants

import (
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"
)

type Cataloguer struct {
	root    string
	running sync.Mutex
}

// An empty listing is no sign that someone else holds the lock.
func (x *Cataloguer) ReturnsOnEmptyListing(index func([]string)) error {
	x.running.Lock()
	names, err := filepath.Glob(x.root)
	if err != nil {
		x.running.Unlock()
		return err
	}
	if len(names) == 0 {
		return nil // want `never released.*neverstarted`
	}
	go func() { defer x.running.Unlock(); index(names) }()
	return nil
}

type Thumbnails struct {
	mu       sync.Mutex
	underway map[string]bool
	workers  errgroup.Group
}

func (t *Thumbnails) reserve(name string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.underway[name] {
		return false
	}
	t.underway[name] = true
	return true
}

func (t *Thumbnails) ReservesInLockedHelper(name string, draw func() error) {
	if t.reserve(name) {
		t.workers.TryGo(func() error { // want `never removed.*neverstarted`
			defer func() { t.mu.Lock(); delete(t.underway, name); t.mu.Unlock() }()
			return draw()
		})
	}
}
