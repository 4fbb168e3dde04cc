package fixes

// The lock is given back after the statements that need it.

import "sync"

type Tally struct {
	mu       sync.Mutex
	rejected int
}

func (t *Tally) Submit(check func() error, job func()) error {
	t.mu.Lock()
	if err := check(); err != nil {
		t.rejected++
		return err // want `neverstarted`
	}
	go func() {
		defer t.mu.Unlock()
		job()
	}()
	return nil
}
